// The one way in which labels change.
import { chunksOf } from '../../common/collections/chunks';
import { keyOf } from '../../common/digest';
import { LIMITS } from '../../common/limits';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { describeLabel } from '../../domain/labels/label';
import type { Approval, LabelOutcome } from '../../domain/labels/record';
import { tentatively, type Database } from '../../store/database';
import { itemNamer } from '../../store/items';
import { packedJson, saysTheSame, type PackedLabel } from '../../store/label-values';
import { labelSaver, takeTouchedItems, type TouchedItem } from '../../store/labels';
import { raiseRevision } from '../../store/settings';
import { ClassBook } from './class-book';
import { derivedLabelsOn } from './standing';

/** Only so many images' outlines are in memory at a time. */
const ITEMS_AT_ONCE = 200;

export interface Terms extends Approval {
  /** What else was shown in the preview, and must be the same when it is accepted. */
  subject?: unknown;
  /** It may refuse to save, once it sees the outcome. */
  allows?: (outcome: LabelOutcome) => boolean;
}

export interface Amended<Result> {
  outcome: LabelOutcome;
  saved: boolean;
  result: Result;
}

/**
 * Lets `write` add to the record or take acts away, and derives the labels again. A preview does all the same and
 * takes it back, so it cannot say otherwise. `write` may return a function, which sees the labels as they then are,
 * and can still take it all back by throwing.
 */
export function amend<Result = void>(
  db: Database,
  { dryRun, expect, subject, allows = () => true }: Terms,
  write: () => ((end: Omit<Amended<Result>, 'result'>) => Result) | void,
): Amended<Result> {
  return tentatively(
    db,
    () => {
      const afterwards = write();
      const differences = deriveLabels(db);
      const token = keyOf(
        subject,
        differences.map(({ hash, label, now }) => [hash, label && packedJson(label), now && packedJson(now)]),
      );
      const outcome: LabelOutcome = {
        labeled: differences.filter(({ label, missing }) => label === null && !missing).length,
        changed: differences.flatMap(({ id, path, label, now }) =>
          label === null ? [] : { id, path, from: describeLabel(label), to: now && describeLabel(now) },
        ),
        token,
        outdated: expect !== undefined && expect !== token,
      };
      const saved = !dryRun && !outcome.outdated && allows(outcome);
      return { outcome, saved, result: afterwards?.({ outcome, saved }) as Result };
    },
    ({ saved }) => saved,
  );
}

/** Returns the items whose label is now another. */
function deriveLabels(db: Database): (TouchedItem & { now: PackedLabel | null })[] {
  const [book, save, nameOf] = [new ClassBook(db), labelSaver(db), itemNamer(db)];
  const touched = takeTouchedItems(db).map((item) => Object.assign(item, { path: nameOf(item) }));
  const differences = [...chunksOf(touched, ITEMS_AT_ONCE)].flatMap((items) => {
    const derived = derivedLabelsOn(
      book,
      items.map(({ id }) => id),
    );
    return items.flatMap((item) => {
      const labels = derived.get(item.id) ?? [];
      save(item.id, labels);
      const now = labels.at(-1)?.label ?? null;
      return saysTheSame(db, now, item.label) ? [] : { ...item, now: now && { ...now, bytes: undefined } };
    });
  });
  if (touched.length > 0) raiseRevision(db);

  const classes = book.list();
  if (classes.length > LIMITS.classes && differences.some(({ now }) => now !== null))
    throw new UserError(
      `That would make ${count(classes.length, 'class', 'classes')}, and a project can have ${LIMITS.classes.toLocaleString('en')}. Check that the label column is the right one.`,
    );
  book.handOutDigits(classes);
  return differences;
}
