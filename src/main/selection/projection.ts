import { stackRows, takeRows } from '../compute/matrix';
import { sampleOf, seeded } from '../compute/random';
import { thinByClass } from '../learning/examples/split';
import { embed, MAIN_COMPONENTS, type Embedding } from '../learning/geometry/embedding';
import { normalisationOf } from '../learning/geometry/normalisation';
import { fitPrincipalComponents, type PrincipalComponents } from '../learning/geometry/principal-components';
import type { Selection } from './strategy';

/** The items in a few coordinates. */
export interface Projection {
  components: PrincipalComponents;
  pool: Embedding;
  labeled: Embedding;
  /** The pool items from which anything about the whole pool is estimated. */
  sample: number[];
  /** The same among the labeled items. */
  labeledSample: number[];
}

const SAMPLE_SIZE = 4000;
const LABELED_SAMPLE_SIZE = 1200;

export async function projectItems({ pool, labeled, seed, work }: Selection): Promise<Projection> {
  const random = seeded(seed, 'projection');
  const [features, known] = [await pool.features(), await labeled.features()];
  const sample = sampleOf(pool.size, SAMPLE_SIZE, random);
  const labeledSample = thinByClass(labeled.targets, LABELED_SAMPLE_SIZE, random);

  const advance = work.stage('Summarising the images', pool.size);
  const typical = stackRows(takeRows(known, labeledSample), takeRows(features, sample));
  const components = await fitPrincipalComponents(typical, MAIN_COMPONENTS, random, normalisationOf(known));
  return {
    components,
    pool: await embed(components, features, advance),
    labeled: await embed(components, known),
    sample,
    labeledSample,
  };
}
