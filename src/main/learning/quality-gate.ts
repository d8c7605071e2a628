import * as tf from '@tensorflow/tfjs';
import { median, quantile } from 'd3-array';
import { stackRows, type Matrix } from '../compute/matrix';
import { mapTiles } from '../compute/tensors';
import { MAIN_COMPONENTS, type Embedding } from './embedding';
import { oneHot } from './examples';
import { fitSoftmax, logitsOf } from './softmax-regression';

/** Narrower features leave too little residual to judge by. */
const FEWEST_FEATURES = 3 * MAIN_COMPONENTS;
const USUAL_RESIDUAL_QUANTILE = 0.95;
/** A class that the labels lack looks a little like damage, so only a chance of being sound below this counts. */
const BENEFIT_OF_DOUBT = 0.5;
const LEAST_QUALITY = 1e-3;

/**
 * How far each pool item can be trusted to be a sound image, up to 1. It falls when an item's residual is
 * above those of the labeled items, and when it looks like their damaged copies.
 */
export async function judgeQuality(
  { pool, labeled, damaged }: { pool: Embedding; labeled: Embedding; damaged?: Embedding },
  featureCount: number,
): Promise<Float32Array> {
  const usual =
    featureCount < FEWEST_FEATURES
      ? Infinity
      : (quantile(labeled.residuals, USUAL_RESIDUAL_QUANTILE) ?? Infinity);
  const sound = damaged && (await chancesOfBeingSound(pool, labeled, damaged));
  return pool.residuals.map((residual, item) => {
    const byLooks = Math.min(1, (sound?.[item] ?? 1) / BENEFIT_OF_DOUBT);
    return Math.max(LEAST_QUALITY, (Math.min(1, usual / residual) * byLooks) ** 2);
  });
}

async function chancesOfBeingSound(
  pool: Embedding,
  labeled: Embedding,
  damaged: Embedding,
): Promise<Float32Array> {
  const usual = median(labeled.residuals) ?? 1;
  const mapClues = (
    { coordinates, residuals }: Embedding,
    columns: number,
    use: (clues: tf.Tensor2D) => tf.Tensor,
  ): Promise<Matrix> => {
    const excesses = {
      rows: residuals.length,
      columns: 1,
      data: residuals.map((residual) => Math.log(residual / usual)),
    };
    return mapTiles(coordinates, columns, (tile, sameRowsOf) => {
      // Noise raises the residual and blur lowers it, which one linear clue could not say.
      const excess = sameRowsOf(excesses);
      return use(tf.concat([tile, tf.relu(excess), tf.square(tf.minimum<tf.Tensor2D>(excess, 0))], 1));
    });
  };
  const cluesOf = (items: Embedding): Promise<Matrix> =>
    mapClues(items, items.coordinates.columns + 2, (clues) => clues);

  const clues = stackRows(await cluesOf(labeled), await cluesOf(damaged));
  const isDamaged = Array.from({ length: clues.rows }, (_, row) => Number(row >= labeled.residuals.length));
  const weights = await fitSoftmax(clues, oneHot(isDamaged, 2));
  const { data } = await mapClues(pool, 1, (tile) =>
    tf.slice(tf.softmax(logitsOf(weights, tile)), [0, 0], [-1, 1]),
  );
  return data;
}
