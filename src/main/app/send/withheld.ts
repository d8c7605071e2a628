/* What the rules keep home, in counts and in words. */

import { count } from '../../common/messages/words';
import { CLEARANCES, type Rule, type Withheld } from '../../domain/attributes/rule';
import { joined, type Message } from '../../domain/values/message';
import { clearancesOf } from '../../sources/attributes/clearances';
import { poolFiles } from '../../sources/attributes/pool-files';
import { idsOutOfChoice, itemsElsewhere } from '../../store/catalogue';
import type { Database } from '../../store/database';
import { itemNamer, itemsWithIds } from '../../store/items';
import type { Project } from '../../store/project';

/** Of the images that are still to choose from. */
export function withheldInPool(db: Database): Withheld {
  const found = clearancesOf(db);
  if (!found) return { images: 0, unjudged: 0 };
  const isCounted = poolFiles(db).isInPool.slice();
  for (const id of idsOutOfChoice(db)) isCounted[id] = 0;
  return tally(found.clearances, isCounted);
}

/** Of items that are known to stay home. */
export function withheldAmong(db: Database, items: { id: number }[]): Withheld {
  const clearances = clearancesOf(db)?.clearances;
  return {
    images: items.length,
    unjudged: items.filter(({ id }) => clearances?.[id] === CLEARANCES.unjudged).length,
  };
}

export function rulesOf(db: Database): Rule[] {
  return countedByRule(db).map(({ rule: { condition }, withheld }) => ({ condition, ...withheld }));
}

/** For each rule that cannot be judged for some images: how many, why, and the cure. */
export function describeDoubts(db: Database): Message[] {
  return countedByRule(db).flatMap(({ rule, clearances, doubt, withheld: { unjudged }, isCounted }) => {
    if (unjudged === 0) return [];
    const first = clearances.findIndex(
      (clearance, id) => isCounted[id] === 1 && clearance === CLEARANCES.unjudged,
    );
    const example = itemNamer(db)(itemsWithIds(db, [first])[0]);
    return joined(
      `The rule ${rule.condition} cannot be judged for ${count(unjudged, 'image')}, such as ${example}, so ${unjudged === 1 ? 'it stays' : 'they stay'} home.`,
      doubt,
    );
  });
}

/** Nothing, or one sentence. */
export function describeWithheld(db: Database): string[] {
  const { images, unjudged } = withheldInPool(db);
  if (images === 0) return [];
  const inDoubt =
    unjudged > 0 ? `, ${unjudged.toLocaleString('en')} of them since a rule cannot be judged` : '';
  return [`The rules keep ${count(images, 'image')} of the pool home${inDoubt}.`];
}

/** Uint8 by item id, and empty without rules. */
export function clearanceColumn({ db }: Project): Blob {
  return new Blob([Uint8Array.from(clearancesOf(db)?.clearances ?? [])]);
}

function countedByRule(db: Database) {
  const found = clearancesOf(db);
  if (!found) return [];
  const isCounted = poolFiles(db).isInPool.slice();
  for (const { id } of itemsElsewhere(db)) isCounted[id] = 1;
  return found.byRule.map((own) => ({ ...own, withheld: tally(own.clearances, isCounted), isCounted }));
}

function tally(clearances: Uint8Array, isCounted: Uint8Array): Withheld {
  const counts = Object.values(CLEARANCES).map(() => 0);
  for (let id = 0; id < clearances.length; id++) counts[clearances[id]] += isCounted[id];
  return {
    images: counts[CLEARANCES.forbidden] + counts[CLEARANCES.unjudged],
    unjudged: counts[CLEARANCES.unjudged],
  };
}
