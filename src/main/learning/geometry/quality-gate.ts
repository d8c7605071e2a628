import * as tf from '@tensorflow/tfjs';
import { median, quantile, range } from 'd3-array';
import { asColumn, stackRows, type Matrix } from '../../compute/matrix';
import { mapTiles } from '../../compute/tensors';
import { distributionsOf } from '../examples/examples';
import { fitSoftmax, logitsOf } from '../linear/softmax-regression';
import { MAIN_COMPONENTS, type Embedding } from './embedding';

/** Narrower features leave too little residual to judge by. */
const FEWEST_FEATURES = 3 * MAIN_COMPONENTS;
const USUAL_RESIDUAL_QUANTILE = 0.95;
/** An item of a class that the labels lack has a high residual too, but not this many times theirs. */
const NOISY_RESIDUAL = 2;

/** The residual above which an item is taken for noise. */
export function noiseLevel(labeled: Embedding, featureCount: number): number {
  if (featureCount < FEWEST_FEATURES) return Infinity;
  return NOISY_RESIDUAL * (quantile(labeled.residuals, USUAL_RESIDUAL_QUANTILE) ?? Infinity);
}

/** By a linear model that tells the labeled items from their damaged copies. */
export async function chancesOfBeingSound(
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
    const excesses = asColumn(residuals.map((residual) => Math.log(residual / usual)));
    return mapTiles(coordinates, columns, (tile, sameRowsOf) => {
      // Noise raises the residual and blur lowers it, which one linear clue could not say.
      const excess = sameRowsOf(excesses);
      return use(tf.concat([tile, tf.relu(excess), tf.square(tf.minimum<tf.Tensor2D>(excess, 0))], 1));
    });
  };
  const cluesOf = (items: Embedding): Promise<Matrix> =>
    mapClues(items, items.coordinates.columns + 2, (clues) => clues);

  const clues = stackRows(await cluesOf(labeled), await cluesOf(damaged));
  const targets = range(clues.rows).map((row) => [Number(row >= labeled.residuals.length)]);
  const weights = await fitSoftmax(clues, distributionsOf({ targets, classCount: 2 }));
  const { data } = await mapClues(pool, 1, (tile) =>
    tf.slice(tf.softmax(logitsOf(weights, tile)), [0, 0], [-1, 1]),
  );
  return data;
}
