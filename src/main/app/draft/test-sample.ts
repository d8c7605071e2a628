import { seeded, shuffled } from '../../compute/random';
import { groupOf } from '../../domain/attribute';
import type { Constraints, Decisions } from '../../domain/constraints';
import type { Settings } from '../../domain/selection';
import { testOf, requireAttribute } from '../../sources/attributes/item-attributes';
import type { Database } from '../../store/database';
import { itemsWithIds, unlabeledItems } from '../../store/items';
import { drawGroups } from './hold-out';

/** The same lots every time, so that a decision changes only what it is about. */
export function testSample(
  db: Database,
  decisions: Decisions,
  settings: Settings,
): Pick<Constraints, 'test' | 'heldOut'> {
  const { testSample: size, seed, holdOutBy } = settings;
  if (size === 0) return { test: [] };
  const heldOut = drawGroups(db, decisions, settings);
  const [meets, attribute] = [testOf(db, settings.where), holdOutBy && requireAttribute(db, holdOutBy)];
  const [barred, groups] = [new Set(decisions.excluded), new Set(heldOut)];
  const taken = new Set(itemsWithIds(db, decisions.kept).map(({ hash }) => hash));
  const test: number[] = [];
  for (const { id, hash } of shuffled(unlabeledItems(db), seeded(seed, 'test sample'))) {
    if (barred.has(id) || taken.has(hash) || !meets(id) || (attribute && !groups.has(groupOf(attribute, id))))
      continue;
    taken.add(hash);
    if (test.push(id) === size) break;
  }
  return { test, ...(heldOut && { heldOut }) };
}
