/* It runs in a worker of its own, which keeps the features and the text model from one search to the next. */

import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { loadTextEncoder } from '../../../features/siglip/encoders';
import { testOf } from '../../../sources/attributes/item-attributes';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { itemsElsewhere, catalogueItems } from '../../../store/catalogue';
import type { Project } from '../../../store/project';
import { stateOfSources } from '../../../store/sources';
import type { SearchRequest } from '../contract';
import type { Shortlist } from '../hits';
import { type WordMap, WORD_MAP, wordMapKey, estimateScores, bestRows } from './word-map';

/** After this long without a search the worker ends, and gives its memory back. */
const IDLE_MS = 10 * 60_000;

const encoder = once(loadTextEncoder);
let index: { key: string; items: Item[]; features: Matrix } | undefined;
let idle: NodeJS.Timeout | undefined;

/** Null until the project has its map. */
export async function shortlistFor(
  project: Project,
  { words, where, length }: SearchRequest & { length: number },
  work: Work,
): Promise<Shortlist | null> {
  clearTimeout(idle);
  try {
    const { db, cache } = project;
    const meets = testOf(db, where);
    const map = cache.latest<WordMap>(WORD_MAP);
    if (map?.key !== wordMapKey(db)) return null;

    const key = keyOf(project.folder, map.key, stateOfSources(db), itemsElsewhere(db).length);
    if (index?.key !== key) {
      index = undefined;
      const items = catalogueItems(db);
      index = {
        key,
        items,
        features: await featuresOf(items, featureSource(db, work).source, project, work),
      };
    }
    const { items, features } = index;
    const direction = await (await encoder()).directionOf(words, work.notify);
    const scores = estimateScores(map.value, features, direction);
    const rows = bestRows(scores, items, length, ({ id }) => meets(id));
    return {
      direction,
      hits: rows.map((row) => ({ id: items[row].id, score: scores[row], isExact: false })),
    };
  } finally {
    idle = setTimeout(() => process.exit(), IDLE_MS).unref();
  }
}
