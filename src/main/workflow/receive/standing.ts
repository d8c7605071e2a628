// Where the sent images stand, after all deliveries so far.
import { group } from 'd3-array';
import { allBatches, type Batch } from '../../store/batches';
import { rankedItems, sentCheckIds, type RankedItem } from '../../store/picks';
import type { Database } from '../../store/database';
import { allAnswers, type StoredAnswer } from '../../store/deliveries';
import { itemsWithIds, type Item } from '../../store/items';
import { labeledItems } from '../../store/labels';
import { exportKeys } from '../../store/settings';
import { verdictOf, type Verdict } from './votes';

export interface SentImage {
  id: number;
  path: string;
  /** It is in the name that the vendor has. */
  key: string;
}

export interface Conflict extends SentImage {
  /** A tie waits for the user. Against their own label, the vendor's does not count. */
  kind: 'tie' | 'own label';
  votes: Verdict['counts'];
  /** What it has meanwhile. */
  label: string | null;
}

export function namer(db: Database): (item: Item) => SentImage {
  const keyFor = exportKeys(db);
  return ({ id, path }) => ({ id, path, key: keyFor(id) });
}

export function ownLabels(db: Database): Map<number, string> {
  return new Map(labeledItems(db).flatMap((item) => (item.received ? [] : [[item.id, item.class]])));
}

/** Each exported batch, the newest first, with its items and their answers. */
export function sentBatches(
  db: Database,
): { batch: Batch; items: (RankedItem & { answers: StoredAnswer[] })[] }[] {
  const answers = group(
    allAnswers(db),
    ({ batch }) => batch,
    ({ itemId }) => itemId,
  );
  return allBatches(db)
    .filter(({ state }) => state !== 'draft')
    .map((batch) => ({
      batch,
      items: rankedItems(db, batch.id, batch.budget).map((item) => ({
        ...item,
        answers: answers.get(batch.id)?.get(item.id) ?? [],
      })),
    }));
}

export function unansweredIn(db: Database, batches: Set<number | null>): SentImage[] {
  return sentBatches(db)
    .filter(({ batch }) => batches.has(batch.id))
    .flatMap(({ items }) => items.filter(({ answers }) => answers.length === 0))
    .map(namer(db));
}

/** A check image is the vendor's to get right, and no conflict. A label of the owner's settles a tie. */
export function conflictsAmong(db: Database): Conflict[] {
  const checks = new Set(sentCheckIds(db));
  const [answers, own, named] = [group(allAnswers(db), ({ itemId }) => itemId), ownLabels(db), namer(db)];
  return itemsWithIds(
    db,
    [...answers.keys()].filter((id) => !checks.has(id)),
  ).flatMap((item): Conflict[] => {
    const [{ class: voted, counts: votes, isTie }, label] = [
      verdictOf(answers.get(item.id) ?? []),
      own.get(item.id),
    ];
    if (label === undefined) return isTie ? [{ ...named(item), kind: 'tie', votes, label: voted }] : [];
    return !isTie && voted !== null && voted !== label
      ? [{ ...named(item), kind: 'own label', votes, label }]
      : [];
  });
}
