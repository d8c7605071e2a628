import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { directionsOf, type Matrix } from '../../compute/matrix';
import type { Random } from '../../compute/random';
import { evaluate, toTensor } from '../../compute/tensors';
import { mapCosines } from './directions';
import { fitPrincipalComponents } from './principal-components';

/** Each row's direction from the centre, along the principal axes of those of the rows in `sample`. */
export async function principalDirections(
  { features, centre }: { features: Matrix; centre: Float32Array },
  sample: number[],
  dimensions: number,
  random: Random,
  advance?: Advance,
): Promise<Matrix> {
  const { axes } = await fitPrincipalComponents(directionsOf(features, centre, sample), dimensions, random);
  const others = await evaluate(() => tf.transpose(toTensor(axes)));
  return mapCosines({ features, centre, others }, axes.columns, (cosines) => cosines, advance);
}
