import { findRepeats } from '../../../analysis/survey/repeats';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import type { Item } from '../../../domain/items/item';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { factsOf } from '../../../sources/reading/image-facts';
import { itemsWithIds } from '../../../store/items';
import { labeledSummaries } from '../../../store/labels';
import { pendingItems, sentPicks } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { savedThresholds } from '../../../store/settings';
import { NO_FOLDER } from '../../../store/sources';

/** Part of the cache's key. Raise it when the same items would give other repeats. */
const VERSION = 1;

/**
 * The hashes of unlabeled items that duplicate a labeled, pending or test image. Before any order or test sample
 * there is nothing that a strategy cannot see for itself, so the pool is spared the comparison.
 */
export async function repeatsAmong(
  unlabeled: Item[],
  test: number[],
  project: Project,
  work: Work,
): Promise<Set<string>> {
  const { db, cache } = project;
  if (test.length === 0 && sentPicks(db).length === 0) return new Set();
  const settled = [...labeledSummaries(db), ...pendingItems(db), ...itemsWithIds(db, test)];
  if (settled.length === 0 || unlabeled.length === 0) return new Set();
  const { choice, source } = featureSource(db, work);
  const threshold = savedThresholds(db).nearDuplicates;
  const key = keyOf(
    VERSION,
    choice,
    threshold,
    [unlabeled, settled].map((items) => items.map(({ hash }) => hash)),
  );

  return cache.rememberLatest('repeats', key, async () => {
    const sideOf = async (items: Item[]) => ({
      features: await featuresOf(items, source, project, work),
      facts:
        items[0].folder === NO_FOLDER
          ? undefined
          : (rows: number[]) =>
              factsOf(
                rows.map((row) => items[row]),
                project,
                work,
              ),
    });
    const rows = await findRepeats(await sideOf(unlabeled), await sideOf(settled), threshold, work);
    return new Set(rows.map((row) => unlabeled[row].hash));
  });
}
