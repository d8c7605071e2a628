import { groups, sort } from 'd3-array';
import { trainingLabels } from '../../../tasks/training-labels';
import { inTurns } from '../../common/collections/in-turns';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { seeded, shuffled } from '../../compute/random';
import { groupOf } from '../../domain/attributes/attribute';
import type { Constraints, Decisions } from '../../domain/batches/constraints';
import type { Settings } from '../../domain/batches/selection';
import type { Item } from '../../domain/items/item';
import { requireAttribute } from '../../sources/attributes/item-attributes';
import { burstNumbering } from '../../store/bursts';
import type { Database } from '../../store/database';
import { itemsWithIds, unlabeledItems } from '../../store/items';
import { pendingItems } from '../../store/picks';
import { sendableUnder } from '../send/gate';
import { drawGroups } from './hold-out';

/** What is in the burst of a test image can train nothing, so no more of the pool than this is given up unless the sample needs it. */
const SHARE_GIVEN_UP = 0.25;

/** The same lots every time, so that a decision changes only what it is about. */
export function testSample(
  db: Database,
  decisions: Decisions,
  settings: Settings,
): Pick<Constraints, 'test' | 'heldOut'> {
  const { testSample: size, seed, holdOutBy } = settings;
  if (size === 0) return { test: [] };
  const heldOut = drawGroups(db, decisions, settings);
  const [maySend, attribute] = [
    sendableUnder(db, settings.where),
    holdOutBy && requireAttribute(db, holdOutBy),
  ];
  const [barred, drawn] = [new Set(decisions.excluded), new Set(heldOut)];
  const taken = new Set(itemsWithIds(db, decisions.kept).map(({ hash }) => hash));
  const open = shuffled(unlabeledItems(db), seeded(seed, 'test sample')).filter(
    ({ id, hash }) =>
      !barred.has(id) &&
      maySend(id) &&
      (!attribute || drawn.has(groupOf(attribute, id))) &&
      !taken.has(hash) &&
      taken.add(hash),
  );
  const bursts = burstsInTurn(db, open, decisions);
  // Groups are given up whole already.
  const test = inTurns(heldOut ? bursts.slice(0, size) : fewestFor(size, bursts)).slice(0, size);
  return { test, ...(heldOut && { heldOut }) };
}

/** A new selection must have the sample that was asked for. Only later decisions may leave it short. */
export function requireWholeSample(test: number[], size: number): void {
  if (test.length < size)
    throw new UserError(
      `A test sample has room for ${count(test.length, 'image')}. Images of one burst are too alike to test each other, so one burst must be left to select from, and none with a kept image can test. Make it smaller, or add images of other moments.`,
    );
}

/** An image that is alone is a burst of one. Those with labels come last, since those labels would no longer train. */
function burstsInTurn(db: Database, open: Item[], { kept }: Decisions): number[][] {
  const burstOf = burstNumbering(db);
  const withKept = new Set(kept.map(burstOf));
  const trained = new Set(
    [...trainingLabels(db).items, ...pendingItems(db).filter(({ isTest }) => !isTest)].map(({ id }) =>
      burstOf(id),
    ),
  );
  const free = groups(
    open.map(({ id }) => id),
    burstOf,
  ).filter(([burst]) => !withKept.has(burst));
  return sort(free, ([burst]) => trained.has(burst)).map(([, ids]) => ids);
}

/** A burst for each image, as far as the pool can spare them. */
function fewestFor(size: number, bursts: number[][]): number[][] {
  const whole = bursts.reduce((images, { length }) => images + length, 0);
  let [end, room] = [0, 0];
  for (; end < Math.min(size, bursts.length); room += bursts[end++].length) {
    const after = room + bursts[end].length;
    if (room >= size ? after > SHARE_GIVEN_UP * whole : after === whole && after > size) break;
  }
  return bursts.slice(0, end);
}
