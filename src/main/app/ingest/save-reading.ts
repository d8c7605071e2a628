import { group } from 'd3-array';
import { TASKS } from '../../../tasks';
import { UserError } from '../../common/messages/errors';
import { count, firstOf, someOf } from '../../common/messages/words';
import { tidyName } from '../../domain/labels/class-name';
import type { AnswerChoices, Understanding } from '../../domain/labels/reading';
import { joined } from '../../domain/values/message';
import { addAct } from '../../store/acts';
import type { Database } from '../../store/database';
import { saveBindings, saveLabelFile } from '../../store/label-sources';
import { isSamePacked, packedWithClasses, type PackedLabel } from '../../store/label-values';
import { addPackedStatements, lastStatementsOf, type PackedStatement } from '../../store/statements';
import { ClassBook } from '../labels/class-book';
import { countClasses } from '../labels/class-counts';
import { mapSpellings } from '../labels/classes';
import { holdDoubtful } from '../labels/held';
import { setTask } from '../labels/project-task';
import { loosely } from '../labels/spellings';
import { understandingOf } from '../labels/understanding';
import type { Claim, MatchedLabels } from './label-matching';
import { settingsOf, type LabelInput } from './locate-inputs';

/**
 * Records what a folder or table says that it has not said before. So reading it again is no new act, and what the
 * owner has corrected since still stands. It also says what the owner should be told.
 */
export function saveReading(
  db: Database,
  input: LabelInput,
  matched: MatchedLabels,
  map: AnswerChoices['map'],
): { notices: string[]; understood: Understanding } {
  const { kind, location } = input;
  const { known, claims, bindings, displaced, unused } = matched;
  if (claims.length === 0) {
    const { emptyFolder } = TASKS[matched.task].words;
    throw new UserError(
      kind === 'folder' && emptyFolder
        ? joined(`${location} ${emptyFolder}`, ...(matched.warnings ?? []))
        : `No label in ${location} matches an image.${firstOf(unused)} Paths are relative to the pool.`,
    );
  }
  setTask(db, matched.task);
  mapSpellings(db, map);
  const choices = { ...matched.choices, settings: settingsOf(input) };
  const labelSource = saveLabelFile(db, { ...matched, choices, id: known?.id, kind, location });
  saveBindings(db, labelSource, bindings);
  matched.shapes.save();

  const [book, before] = [new ClassBook(db), lastStatementsOf(db, labelSource)];
  const classes = new Set(book.list().map(({ name }) => name));
  const spellings = group(countClasses(claims.map(({ said }) => said)).keys(), loosely);
  function stored({ said, isByFolder }: Claim): PackedLabel<number> {
    // Nobody makes the folders "A" and "a" by a slip.
    const isExact = isByFolder && said.tags.some((name) => spellings.get(loosely(name))?.length !== 1);
    return packedWithClasses(said, (name) => book.idFor(name, { isFromFile: true, isExact }));
  }

  const statements: PackedStatement[] = [];
  const stated = claims.map((claim) => {
    const { itemId, said } = claim;
    const earlier = before.get(itemId);
    const value = earlier?.value && isSamePacked(earlier.said, said) ? earlier.value : stored(claim);
    const label = book.named(value);
    if (!isSamePacked(earlier?.value && book.named(earlier.value), label))
      statements.push({ itemId, kind: 'label', value, said });
    return { itemId, label };
  });
  if (statements.length > 0)
    addPackedStatements(
      db,
      { act: addAct(db, 'reading', location), labelSource, authority: 'owner' },
      statements,
    );

  const labels = stated.map(({ label }) => label);
  holdDoubtful(book, labels, { areFolders: claims.every(({ isByFolder }) => isByFolder) });
  const leftOut = { leftOut: unused, leftOutCount: matched.unusedCount };
  const understood = understandingOf(book, { ...matched, ...leftOut, stated, known: classes });
  const respelled = [...countClasses(statements.flatMap(({ said }) => said ?? [])).keys()].flatMap((name) => {
    const own = book.nameOf(book.idFor(name, { isFromFile: true }));
    return own === name || own === tidyName(name) ? [] : `${name} as ${own}`;
  });
  const notices = [
    known &&
      known.location !== location &&
      `${location} has the labels of ${known.location}, and takes its place.`,
    respelled.length > 0 &&
      `Classes of ${location} were read by their names in the project: ${someOf(respelled)}.`,
    displaced.length > 0 &&
      `The names of ${count(displaced.length, 'row')} of ${location} have passed to other pictures: ${someOf(displaced)}. The labels stay with the pictures that they first matched. To match them anew, remove that source of labels and add it again.`,
  ].filter((notice) => typeof notice === 'string');
  return { notices, understood };
}
