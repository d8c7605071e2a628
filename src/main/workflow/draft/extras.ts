// The parts of a batch that are drawn by lot, not selected.
import { groups, sort } from 'd3-array';
import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import { seeded, shuffled } from '../../compute/random';
import type { RankingSettings } from '../../store/batches';
import { sentPicks } from '../../store/picks';
import type { Database } from '../../store/database';
import { neverSent, type Decisions, type Rulings } from '../../store/decisions';
import { itemsWithIds, unlabeledItems } from '../../store/items';
import { trainingLabels } from '../training-labels';

/** The same lots every time, so that a decision changes only what it is about. */
export function withExtras(db: Database, decisions: Decisions, settings: RankingSettings): Rulings {
  return { ...decisions, test: testSample(db, decisions, settings), checks: checkImages(db, settings) };
}

function testSample(
  db: Database,
  { kept, excluded }: Decisions,
  { testSample: size, seed }: RankingSettings,
): number[] {
  if (size === 0) return [];
  const [barred, taken] = [new Set(excluded), new Set(itemsWithIds(db, kept).map(({ hash }) => hash))];
  const sample: number[] = [];
  for (const { id, hash } of shuffled(unlabeledItems(db), seeded(seed, 'test sample'))) {
    if (barred.has(id) || taken.has(hash)) continue;
    taken.add(hash);
    if (sample.push(id) === size) break;
  }
  return sample;
}

/** The owner's own labels, from each class in turn. Those that a vendor has seen come last. */
function checkImages(db: Database, { checks, seed }: RankingSettings): number[] {
  if (checks === 0) return [];
  const [barred, seen] = [neverSent(db), new Set(sentPicks(db).map(({ itemId }) => itemId))];
  const byHash = groups(trainingLabels(db).items, ({ hash }) => hash);
  const sure = byHash
    .flatMap(([, labels]) => (labels.length === 1 ? labels : []))
    .filter(({ id, received }) => !received && !barred.has(id));
  if (sure.length < checks) {
    throw new UserError(
      `${count(checks, 'check image')} need as many labels of your own, and this project has ${sure.length}. Ask for fewer.`,
    );
  }
  const turns = groups(shuffled(sure, seeded(seed, 'checks')), (item) => item.class).flatMap(([, items]) =>
    sort(items, ({ id }) => seen.has(id)).map(({ id }, turn) => ({ id, turn })),
  );
  return sort(
    turns,
    ({ id }) => seen.has(id),
    ({ turn }) => turn,
  )
    .slice(0, checks)
    .map(({ id }) => id);
}

/** Those that are in the batch whatever the strategy says, in their order at its head. */
export function fixedIds({ test, checks, kept }: Rulings): number[] {
  return [...test, ...checks, ...kept];
}
