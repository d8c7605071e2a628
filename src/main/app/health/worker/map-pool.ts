import { layOutMap } from '../../../analysis/survey/umap';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { startBackend } from '../../../compute/backend/start';
import type { Project } from '../../../store/project';
import { requireSurvey, type PoolMap } from '../survey';

/** Part of the cache's key. Raise it when the same survey would give another map. */
const VERSION = 1;

/** Sees that the cache has a map of the last survey. */
export async function mapPool(project: Project, _: object, work: Work): Promise<void> {
  work.stage('Starting');
  await startBackend();
  const { key, inspection } = requireSurvey(project);
  await project.cache.rememberLatest('map', keyOf(VERSION, key), async (): Promise<PoolMap> => ({
    inspection: key,
    points: await layOutMap(inspection.coordinates, 0, work),
  }));
}
