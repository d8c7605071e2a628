import { range } from 'd3-array';
import type { Work } from '../../../common/control/work';
import { startBackend } from '../../../compute/backend/start';
import { columnMeans, directionsOf, fromRows, takeRows } from '../../../compute/matrix';
import { seeded } from '../../../compute/random';
import { spreadSample } from '../../../learning/geometry/spread-sample';
import { fitRidge } from '../../../learning/linear/ridge';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { notAsAdded } from '../../../sources/item-file';
import { catalogueItems } from '../../../store/catalogue';
import type { Project } from '../../../store/project';
import { withDirections } from './exact-scores';
import { type WordMap, WORD_MAP, wordMapKey } from './word-map';

/** SigLIP looks at this many images, which are chosen among that many. */
const SAMPLE_SIZE = 500;
const CANDIDATES = 10_000;
/** The ridge's penalty, as a share of a column's scatter. There are about as many columns as images. */
const PENALTY = 0.5;

export async function fitProjectsWordMap(project: Project, _: object, work: Work): Promise<void> {
  await wordMapOf(project, work);
}

export function wordMapOf(project: Project, work: Work): Promise<WordMap> {
  const { db, cache } = project;
  return cache.rememberLatest(WORD_MAP, wordMapKey(db), async () => {
    await startBackend();
    // The first by hash are a fair sample, and stay much the same as the pool changes.
    const candidates = [...new Map(catalogueItems(db).map((item) => [item.hash, item])).values()].slice(
      0,
      CANDIDATES,
    );
    const features = await featuresOf(candidates, featureSource(db, work).source, project, work);
    const origin = columnMeans(features);
    const directions = directionsOf(features, origin);
    const rows = spreadSample(directions, SAMPLE_SIZE, seeded(0, 'word map'));
    const sample = rows.map((row) => ({ ...candidates[row], row }));

    const advance = work.stage('Learning how this pool looks to SigLIP, once', sample.length);
    const targets: Float32Array[] = [];
    for await (const seen of withDirections(sample, project, work)) {
      for (const { item, direction } of seen) targets[item.row] = direction;
      await advance(seen.length);
    }
    const known = range(candidates.length).filter((row) => row in targets);
    if (known.length === 0) throw notAsAdded(sample[0]);
    const ridge = await fitRidge(
      takeRows(directions, known),
      fromRows(known.map((row) => targets[row])),
      new Float32Array(known.length).fill(1),
      PENALTY * known.length,
    );
    return { ...ridge, origin };
  });
}
