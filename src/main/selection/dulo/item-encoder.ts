import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import type { Random } from '../../compute/random';
import { evaluate, mapTiles, toTensor } from '../../compute/tensors';
import { normalised } from '../../learning/geometry/normalisation';
import {
  fitPrincipalComponents,
  type PrincipalComponents,
} from '../../learning/geometry/principal-components';

/**
 * DULO's g, which sees no label: an item's principal coordinates, and the norm of what they leave out.
 * Noise lies mostly outside the components, so that norm is what lets the utility model see it.
 */
export interface ItemEncoder {
  components: PrincipalComponents;
  /** Brings the residual to a root mean square of 1, and the coordinates to `COORDINATE_SPREAD`. */
  gains: Float32Array;
}

const COMPONENTS = 32;
/** At equal spread the model tells the few hundred training items apart by heart, and overlooks the residual. */
const COORDINATE_SPREAD = 1 / 3;
/** Keeps rounding noise from being amplified when the components explain everything. */
const SMALLEST_SPREAD = 0.01;

export async function fitItemEncoder(features: Matrix, random: Random): Promise<ItemEncoder> {
  // From few rows, many components would fit those rows alone and leave them no residual.
  const components = await fitPrincipalComponents(
    features,
    Math.min(COMPONENTS, Math.ceil(features.rows / 4)),
    random,
  );
  const { data: gains } = await evaluate(() => {
    const squares = tf.mean(tf.square(describe(components, toTensor(features))), 0);
    const [coordinates, residual] = tf.split(squares, [components.axes.columns, 1]);
    const gain = (meanSquare: tf.Tensor): tf.Tensor =>
      tf.div(1, tf.maximum(tf.sqrt(meanSquare), SMALLEST_SPREAD));
    return tf.concat([
      tf.mul(tf.fill(coordinates.shape, COORDINATE_SPREAD), gain(tf.mean(coordinates))),
      gain(residual),
    ]);
  });
  return { components, gains };
}

export function encodeItems(
  { components, gains }: ItemEncoder,
  features: Matrix,
  advance?: Advance,
): Promise<Matrix> {
  return mapTiles(features, gains.length, (tile) => tf.mul(describe(components, tile), gains), advance);
}

function describe(components: PrincipalComponents, features: tf.Tensor2D): tf.Tensor {
  const centred = normalised(components, features);
  const coordinates = tf.matMul(centred, toTensor(components.axes));
  const energy = (rows: tf.Tensor): tf.Tensor => tf.sum(tf.square(rows), 1, true);
  return tf.concat([coordinates, tf.sqrt(tf.relu(tf.sub(energy(centred), energy(coordinates))))], 1);
}
