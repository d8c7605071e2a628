import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import { leadingEigenvectors, orthonormalised } from '../../compute/decompositions';
import { columnMeans, type Matrix } from '../../compute/matrix';
import { normals, type Random } from '../../compute/random';
import { crossProduct, evaluate, mapTiles, toTensor, withTensors } from '../../compute/tensors';
import { normalisationOf, normalised, type Normalisation } from './normalisation';

export interface PrincipalComponents extends Normalisation {
  /** One orthonormal column a component, the strongest first. */
  axes: Matrix;
}

const ITERATIONS = 3;
/** The last few directions of a subspace iteration converge slowly, so a few spare ones are carried. */
const SPARE_DIRECTIONS = 8;

/** Randomised subspace iteration (Halko, Martinsson, Tropp 2011). Small inputs give fewer components. */
export async function fitPrincipalComponents(
  features: Matrix,
  wanted: number,
  random: Random,
  normalisation = normalisationOf(features),
): Promise<PrincipalComponents> {
  const width = Math.min(wanted + SPARE_DIRECTIONS, features.columns, features.rows);

  return withTensors(
    () => normalised(normalisation, toTensor(features)),
    async (centred) => {
      let basis = {
        rows: features.columns,
        columns: width,
        data: normals(features.columns * width, 1, random),
      };
      for (let iteration = 0; iteration < ITERATIONS; iteration++) {
        // Transposing the narrow factor, and the product back, spares a copy of the features.
        basis = orthonormalised(
          await evaluate(() => tf.transpose(crossProduct(tf.matMul(centred, toTensor(basis)), centred))),
        );
      }
      const scatter = await evaluate(() => {
        const projected = tf.matMul(centred, toTensor(basis));
        return crossProduct(projected, projected);
      });
      const rotation = leadingEigenvectors(scatter, Math.min(wanted, width));
      return {
        ...normalisation,
        axes: withFixedSigns(await evaluate(() => tf.matMul(toTensor(basis), toTensor(rotation)))),
      };
    },
  );
}

export function coordinatesOf(
  components: PrincipalComponents,
  features: Matrix,
  advance?: Advance,
): Promise<Matrix> {
  const { axes } = components;
  return mapTiles(
    features,
    axes.columns,
    (tile) => tf.matMul(normalised(components, tile), toTensor(axes)),
    advance,
  );
}

/** An eigenvector's sign is an accident of rounding, which would set the back ends apart. */
function withFixedSigns(axes: Matrix): Matrix {
  const skews = columnMeans({ ...axes, data: axes.data.map((value) => value * value * value) });
  return { ...axes, data: axes.data.map((value, i) => (skews[i % axes.columns] < 0 ? -value : value)) };
}
