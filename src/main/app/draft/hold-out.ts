/* A test sample from whole groups, such as cameras, so that it shares none with what the model trains on. */

import { rollup, sort, range } from 'd3-array';
import { trainingLabels } from '../../../tasks/training-labels';
import { UserError } from '../../common/messages/errors';
import { count, byName, someOf } from '../../common/messages/words';
import { seeded } from '../../compute/random';
import { groupOf, NO_VALUE, findAttribute, type Attribute } from '../../domain/attributes/attribute';
import type { Decisions, Constraints } from '../../domain/batches/constraints';
import type { Settings } from '../../domain/batches/selection';
import { requireAttribute, attributesOf } from '../../sources/attributes/item-attributes';
import { burstsOf, testBurstItems, withTheirBursts } from '../../store/bursts';
import type { Database } from '../../store/database';
import { holdingBatches, heldOutItems, addHeldOut } from '../../store/held-out';
import { unlabeledItems, itemsWithIds, itemNamer, poolIds, idSpan, withIdentical } from '../../store/items';
import { pendingItems } from '../../store/picks';
import { sendableUnder } from '../send/gate';

/** With fewer groups an interval says little, and with more, too much of the pool is given up. */
const SHARE_OF_GROUPS = 0.2;

/** A later test sample comes from the groups that are held out already. */
export function withHoldOut(db: Database, settings: Settings): Settings {
  const { holdOutBy, ...rest } = settings;
  const earlier = holdingBatches(db).at(-1)?.attribute;
  if (settings.testSample === 0) {
    if (holdOutBy !== undefined && earlier === undefined)
      throw new UserError({
        text: 'Groups are held out to draw a test sample from. Give its size too.',
        remedy: 'setTestSample',
      });
    return rest;
  }
  const column = holdOutBy ?? earlier;
  return column === undefined ? rest : { ...rest, holdOutBy: requireAttribute(db, column).name };
}

/**
 * Draws groups by lot until they are a fifth of all and have room for the sample. Those without labels come first,
 * since a label in a held-out group no longer trains. Items with no value may be of any group, so they are of none.
 */
export function drawGroups(db: Database, decisions: Decisions, settings: Settings): string[] | undefined {
  const { holdOutBy, testSample, seed } = settings;
  if (holdOutBy === undefined) return undefined;
  const attribute = requireAttribute(db, holdOutBy);
  const [meets, excluded] = [sendableUnder(db, settings.where), new Set(decisions.excluded)];
  const open = unlabeledItems(db).filter(({ id }) => meets(id) && !excluded.has(id));
  const sizes = rollup(
    open,
    (own) => new Set(own.map(({ hash }) => hash)).size,
    ({ id }) => groupOf(attribute, id),
  );
  sizes.delete(NO_VALUE);

  const groupsWith = (ids: number[]): Set<string> =>
    new Set(withIdentical(db, ids).map((id) => groupOf(attribute, id)));
  const trained = groupsWith([...trainingLabels(db).items, ...pendingItems(db)].map(({ id }) => id));
  const kept = groupsWith(decisions.kept);
  const held = new Set(
    holdingBatches(db).flatMap((batch) => (batch.attribute === attribute.name ? batch.groups : [])),
  );
  // Each has its own lot, so that a decision about one group does not change which others are drawn.
  const order = sort(
    [...sizes.keys()].filter((name) => !kept.has(name)),
    (name) => !held.has(name),
    (name) => trained.has(name),
    (name) => seeded(seed, 'held-out groups', name)(),
  );

  const fewest =
    held.size > 0
      ? order.filter((name) => held.has(name)).length
      : Math.max(2, Math.round(SHARE_OF_GROUPS * sizes.size));
  const drawn: string[] = [];
  let room = 0;
  for (const name of order.slice(0, sizes.size - 1)) {
    if (room >= testSample && drawn.length >= fewest) break;
    drawn.push(name);
    room += sizes.get(name) ?? 0;
  }
  if (room < testSample)
    throw new UserError(
      `The images to choose from are in ${count(sizes.size, 'group')} by ${attribute.name}. One must be left to select from, and none with a kept image is held out, so a test sample has room for ${count(room, 'image')}. Make it smaller, or hold out by another column.`,
    );
  return drawn.sort(byName);
}

/** All items that are held out, by earlier batches or by this one: the groups and the bursts of their test samples. */
export function heldOutWith(
  db: Database,
  { heldOut, test }: Pick<Constraints, 'heldOut' | 'test'>,
  settings: Pick<Settings, 'holdOutBy'>,
): Set<number> {
  const own = heldOutMembers(db, { heldOut }, settings).map(([id]) => id);
  const bursts = [...testBurstItems(db), ...burstsAround(db, test)];
  return new Set([...heldOutItems(db).keys(), ...withIdentical(db, own), ...bursts]);
}

/** Those of a draft's own groups. They are saved with it, since its owner may label its test sample with no export. */
export function heldOutMembers(
  db: Database,
  { heldOut }: Pick<Constraints, 'heldOut'>,
  { holdOutBy }: Pick<Settings, 'holdOutBy'>,
): [number, string][] {
  return heldOut && holdOutBy !== undefined ? membersOf(db, requireAttribute(db, holdOutBy), heldOut) : [];
}

/** Nothing of an image that is alone. */
function burstsAround(db: Database, ids: number[]): number[] {
  const bursts = burstsOf(db);
  return withTheirBursts(db, ids).filter((id) => bursts.has(id));
}

export function requireNoneKeptInHeldOut(db: Database, constraints: Constraints, settings: Settings): void {
  const heldOut = heldOutWith(db, constraints, settings);
  const kept = itemsWithIds(db, constraints.kept).filter(({ id }) => heldOut.has(id));
  if (kept.length > 0)
    throw new UserError(
      `Groups and bursts that are held out for testing can be in no batch, and these kept images are in them: ${someOf(kept.map(itemNamer(db)))}. Do not keep them.`,
    );
}

/** What the user should know of the groups or the bursts that a draft holds out. */
export function describeHoldOut(db: Database, constraints: Constraints, settings: Settings): string[] {
  const { heldOut: groups, test } = constraints;
  const heldOut = groups ? heldOutWith(db, constraints, settings) : new Set(burstsAround(db, test));
  if (heldOut.size === 0) return [];
  const origin = groups
    ? `is from ${count(groups.length, 'group')} by ${settings.holdOutBy}: ${someOf(groups, 8)}`
    : 'has images of bursts, whose others would give it away';
  const labels = trainingLabels(db).items.filter(({ id }) => heldOut.has(id)).length;
  const images = poolIds(db).filter((id) => heldOut.has(id)).length;
  return [
    `The test sample ${origin}. Once it is sent, no batch takes any more of their ${count(images, 'image')}${labels > 0 ? `, and their ${count(labels, 'label')} no longer train the model` : ''}.`,
  ];
}

/** Images that come later, from a camera that is held out, are held out too. */
export function growHeldOut(db: Database): void {
  const batches = holdingBatches(db);
  if (batches.length === 0) return;
  const attributes = attributesOf(db);
  for (const { id, attribute: name, groups } of batches) {
    const attribute = findAttribute(attributes, name);
    if (!('problem' in attribute)) addHeldOut(db, id, membersOf(db, attribute, groups));
  }
}

function membersOf(db: Database, attribute: Attribute, groups: string[]): [number, string][] {
  const wanted = new Set(groups);
  return range(idSpan(db)).flatMap((id): [number, string][] => {
    const name = groupOf(attribute, id);
    return wanted.has(name) ? [[id, name]] : [];
  });
}
