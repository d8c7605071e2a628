import { classesOf } from '../../domain/labels/label';
import { isSameLabel } from '../../store/label-values';
import { group } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import type { AnswerChoices, Understanding } from '../../domain/labels/reading';
import { TASK_TRAITS } from '../../domain/labels/task';
import { addAct } from '../../store/acts';
import type { Database } from '../../store/database';
import { saveBindings, saveLabelFile } from '../../store/label-sources';
import { addStatements, lastStatementsOf, type NewStatement } from '../../store/statements';
import { ClassBook } from '../labels/class-book';
import { mapSpellings } from '../labels/classes';
import { heldAmong, holdDoubtful } from '../labels/held';
import { setTask } from '../labels/project-task';
import { loosely } from '../labels/spellings';
import { understandingOf } from '../labels/understanding';
import type { MatchedLabels } from './label-matching';
import type { LabelInput } from './locate-inputs';

/**
 * Records what a folder or table says that it has not said before. So reading it again is no new act, and what the
 * owner has corrected since still stands. It also says what the owner should be told.
 */
export function saveReading(
  db: Database,
  { kind, location }: LabelInput,
  matched: MatchedLabels,
  map: AnswerChoices['map'],
): { notices: string[]; understood: Understanding } {
  const { known, claims, bindings, displaced, unused } = matched;
  if (claims.length === 0) {
    const first = unused.at(0);
    const example = first ? ` The first is "${first.path}": ${first.reason}` : '';
    throw new UserError(
      kind === 'folder' && !TASK_TRAITS[matched.task].hasBoxes
        ? `${location} has no class folders with images, and no file that labels them. Put each class's images in a folder named after it. ${matched.warnings?.join(' ') ?? ''}`.trim()
        : `No label in ${location} matches an image.${example} Paths are relative to the pool.`,
    );
  }
  setTask(db, matched.task);
  mapSpellings(db, map);
  const labelSource = saveLabelFile(db, { ...matched, id: known?.id, kind, location });
  saveBindings(db, labelSource, bindings);

  const [book, before] = [new ClassBook(db), lastStatementsOf(db, labelSource)];
  const classes = new Set(book.list().map(({ name }) => name));
  const spellings = group(new Set(claims.flatMap(({ said }) => classesOf(said))), loosely);
  const statements: NewStatement[] = [];
  const respelled = new Set<string>();
  const values = claims.map(({ itemId, said, isByFolder }) => {
    const earlier = before.get(itemId);
    if (earlier?.value && isSameLabel(earlier.said, said)) return earlier.value;
    // Nobody makes the folders "A" and "a" by a slip.
    const isExact = isByFolder && said.tags.some((name) => spellings.get(loosely(name))?.length !== 1);
    const rules = { isFromFile: true, isExact };
    const value = book.stored(said, rules);
    if (earlier?.value && isSameLabel(book.shown(earlier.value), book.shown(value))) return value;

    statements.push({ itemId, kind: 'label', value, said });
    for (const name of classesOf(said)) {
      const own = book.nameOf(book.idFor(name, rules));
      if (own !== name) respelled.add(`${name} as ${own}`);
    }
    return value;
  });
  if (statements.length > 0)
    addStatements(db, { act: addAct(db, 'reading', location), labelSource, authority: 'owner' }, statements);

  const stated = values.map((value, place) => ({ itemId: claims[place].itemId, label: book.shown(value) }));
  const labels = stated.map(({ label }) => label);
  holdDoubtful(book, labels, { areFolders: claims.every(({ isByFolder }) => isByFolder) });

  const understood = understandingOf({
    ...matched,
    task: book.task,
    labels: labels.filter((label) => book.meaningOf(label) === 'class'),
    held: heldAmong(db, book, stated),
    leftOut: unused,
    leftOutCount: matched.unusedCount,
    known: classes,
  });
  const notices = [
    known &&
      known.location !== location &&
      `${location} has the labels of ${known.location}, and takes its place.`,
    respelled.size > 0 &&
      `Classes of ${location} were read by their names in the project: ${someOf([...respelled])}.`,
    displaced.length > 0 &&
      `The names of ${count(displaced.length, 'row')} of ${location} have passed to other pictures: ${someOf(displaced)}. The labels stay with the pictures that they first matched. To match them anew, remove that source of labels and add it again.`,
  ].filter((notice) => typeof notice === 'string');
  return { notices, understood };
}
