import { stackRows, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { embed } from '../../learning/embedding';
import { frameOf } from '../../learning/frame';
import { coordinatesOf, fitPrincipalComponents } from '../../learning/principal-components';
import { judgeQuality } from '../../learning/quality-gate';
import { thinByClass } from '../../learning/split';
import type { Selection } from '../strategy';

/** All items in a few coordinates, and how sound the pool's are. */
export interface Projection {
  pool: Matrix;
  labeled: Matrix;
  pending: Matrix;
  quality: Float32Array;
  /** The pool items from which anything about the whole pool is estimated. */
  sample: number[];
  /** The same among the labeled items. */
  labeledSample: number[];
}

const COMPONENTS = 64;
const SAMPLE_SIZE = 4000;
const LABELED_SAMPLE_SIZE = 1200;
const DAMAGED_COPIES = 300;

export async function projectItems({
  pool,
  labeled,
  pending,
  images,
  seed,
  work,
  note,
}: Selection): Promise<Projection> {
  const random = seeded(seed, 'survey');
  const [features, known] = [await pool.features(), await labeled.features()];
  const sample = sampleOf(pool.size, SAMPLE_SIZE, random);
  const labeledSample = thinByClass(labeled.classes, LABELED_SAMPLE_SIZE, seeded(seed, 'labeled sample'));
  const damaged = await images?.damaged(
    thinByClass(labeled.classes, DAMAGED_COPIES, seeded(seed, 'damaged')),
    'features',
  );

  if (!damaged)
    note('Imported features cannot be made for damaged copies, so blurred or dark images may be picked.');

  const advance = work.stage('Judging image quality', pool.size);
  const typical = stackRows(takeRows(known, labeledSample), takeRows(features, sample));
  const components = await fitPrincipalComponents(typical, COMPONENTS, random, frameOf(known));
  const embedded = {
    pool: await embed(components, features, advance),
    labeled: await embed(components, known),
    damaged: damaged && (await embed(components, damaged)),
  };
  return {
    pool: embedded.pool.coordinates,
    labeled: embedded.labeled.coordinates,
    pending: await coordinatesOf(components, await pending.features()),
    quality: await judgeQuality(embedded, features.columns),
    sample,
    labeledSample,
  };
}
