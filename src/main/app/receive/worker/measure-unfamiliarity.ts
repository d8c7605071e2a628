import { trainingLabels } from '../../../../tasks/training-labels';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { startBackend } from '../../../compute/backend/start';
import { POOL_SAMPLE } from '../../../learning/heads/head';
import { unfamiliarities } from '../../../selection/cost/effort';
import { effortPositions } from '../../../selection/cost/positions';
import { featureSource } from '../../../sources/features/item-features';
import { weighedFeatures } from '../../../sources/features/weighed-features';
import { unlabeledSample } from '../../../store/catalogue';
import { itemsWithIds } from '../../../store/items';
import type { Project } from '../../../store/project';

/** For each of some orders of work, by item: how unlike it is to all before it, in the effort model's own units. */
export function measureUnfamiliarity(
  project: Project,
  { orders }: { orders: number[][] },
  work: Work,
): Promise<Map<number, number>[]> {
  const { db, cache } = project;
  const { choice, source } = featureSource(db, work);
  const timed = itemsWithIds(db, [...new Set(orders.flat())]).filter(({ missing }) => !missing);
  const key = keyOf(
    choice,
    orders,
    timed.map(({ hash }) => hash),
  );
  return cache.rememberLatest('unfamiliarity', key, async () => {
    await startBackend();
    const { featuresOf } = await weighedFeatures(project, source, trainingLabels(db), work);
    const positions = await effortPositions(
      await featuresOf([...timed, ...unlabeledSample(db, POOL_SAMPLE)]),
      work,
    );
    const rows = new Map(timed.map(({ id }, row) => [id, row]));
    return orders.map((order) => {
      const ids = order.filter((id) => rows.has(id));
      const measured = unfamiliarities(ids.map((id) => positions[rows.get(id) ?? -1]));
      return new Map(ids.map((id, turn) => [id, measured[turn]]));
    });
  });
}
