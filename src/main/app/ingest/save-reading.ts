import { group } from 'd3-array';
import { UserError } from '../../common/errors';
import { count, someOf } from '../../common/words';
import { addAct } from '../../store/acts';
import type { Database } from '../../store/database';
import { saveBindings, saveLabelFile } from '../../store/label-sources';
import { addStatements, lastStatementsOf, type NewStatement } from '../../store/statements';
import { ClassBook, loosely } from '../labels/class-book';
import type { LabelInput } from './locate-inputs';
import type { MatchedLabels } from './label-matching';

/**
 * Records what a folder or table says that it has not said before. So reading it again is no new act, and what the
 * owner has corrected since still stands. Returns what the owner should be told.
 */
export function saveReading(db: Database, { kind, location }: LabelInput, matched: MatchedLabels): string[] {
  const { known, claims, bindings, displaced, unused } = matched;
  if (claims.length === 0) {
    const first = unused.at(0);
    const example = first ? ` The first is "${first.path}": ${first.reason}` : '';
    throw new UserError(
      kind === 'folder'
        ? `${location} has no class folders with images. Put each class's images in a folder named after it.`
        : `No label in ${location} matches an image.${example} Paths are relative to the pool.`,
    );
  }
  const labelSource = saveLabelFile(db, { ...matched, id: known?.id, kind, location });
  saveBindings(db, labelSource, bindings);

  const [book, before] = [new ClassBook(db), lastStatementsOf(db, labelSource)];
  const spellings = group(new Set(claims.map(({ said }) => said)), loosely);
  const statements = claims.flatMap(({ itemId, said }): NewStatement[] => {
    const earlier = before.get(itemId);
    if (earlier?.said === said) return [];
    // Nobody makes the folders "A" and "a" by a slip.
    const isExact = kind === 'folder' && spellings.get(loosely(said))?.length !== 1;
    const value = book.stored(said, { isFromFile: true, isExact });
    return earlier?.value && book.shown(earlier.value) === book.shown(value)
      ? []
      : [{ itemId, kind: 'label', value, said }];
  });
  if (statements.length > 0)
    addStatements(db, { act: addAct(db, 'reading', location), labelSource, authority: 'owner' }, statements);

  const respelled = statements.flatMap(({ said, value }) =>
    value && book.shown(value) !== said ? `${said} as ${book.shown(value)}` : [],
  );
  return [
    known &&
      known.location !== location &&
      `${location} has the labels of ${known.location}, and takes its place.`,
    respelled.length > 0 &&
      `Classes of ${location} were read by their names in the project: ${someOf([...new Set(respelled)])}.`,
    displaced.length > 0 &&
      `The names of ${count(displaced.length, 'row')} of ${location} have passed to other pictures: ${someOf(displaced)}. The labels stay with the pictures that they first matched. To match them anew, remove that source of labels and add it again.`,
  ].filter((notice) => typeof notice === 'string');
}
