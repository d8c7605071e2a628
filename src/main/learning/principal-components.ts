import * as tf from '@tensorflow/tfjs';
import { EigenvalueDecomposition, Matrix as DenseMatrix, QrDecomposition } from 'ml-matrix';
import { columnMeans, type Matrix } from '../compute/matrix';
import { normals, type Random } from '../compute/random';
import { crossProduct, evaluate, toTensor, withTensors } from '../compute/tensors';

export interface PrincipalComponents {
  mean: Float32Array;
  /** The root mean squared norm of the centred rows. Dividing by it makes later settings unit-free. */
  scale: number;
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
): Promise<PrincipalComponents> {
  const mean = columnMeans(features);
  const width = Math.min(wanted + SPARE_DIRECTIONS, features.columns, features.rows);

  return withTensors(
    () => tf.sub(toTensor(features), mean),
    async (centred) => {
      let basis = {
        rows: features.columns,
        columns: width,
        data: normals(features.columns * width, 1, random),
      };
      for (let iteration = 0; iteration < ITERATIONS; iteration++) {
        const stretched = await evaluate(() => crossProduct(centred, tf.matMul(centred, toTensor(basis))));
        basis = fromDense(new QrDecomposition(toDense(stretched)).orthogonalMatrix);
      }

      const scatter = await evaluate(() => {
        const projected = tf.matMul(centred, toTensor(basis));
        return crossProduct(projected, projected);
      });
      const ascending = new EigenvalueDecomposition(toDense(scatter), { assumeSymmetric: true });
      const rotation = ascending.eigenvectorMatrix
        .flipRows()
        .subMatrix(0, width - 1, 0, Math.min(wanted, width) - 1);
      const axes = await evaluate(() => tf.matMul(toTensor(basis), toTensor(fromDense(rotation))));

      const [energy] = (await evaluate(() => tf.sum(tf.square(centred)))).data;
      return { mean, scale: Math.sqrt(energy / features.rows) || 1, axes: withFixedSigns(axes) };
    },
  );
}

/** Centred and scaled rows, and their coordinates along the axes. Call it inside a tensor scope. */
export function project(
  { mean, scale, axes }: PrincipalComponents,
  features: tf.Tensor2D,
): { centred: tf.Tensor; coordinates: tf.Tensor } {
  const centred = tf.div(tf.sub(features, mean), scale);
  return { centred, coordinates: tf.matMul(centred, toTensor(axes)) };
}

/** An eigenvector's sign is an accident of rounding, which would set the back ends apart. */
function withFixedSigns(axes: Matrix): Matrix {
  const skews = columnMeans({ ...axes, data: axes.data.map((value) => value ** 3) });
  return { ...axes, data: axes.data.map((value, i) => (skews[i % axes.columns] < 0 ? -value : value)) };
}

function toDense({ rows, columns, data }: Matrix): DenseMatrix {
  return DenseMatrix.from1DArray(rows, columns, data);
}

function fromDense(dense: DenseMatrix): Matrix {
  return { rows: dense.rows, columns: dense.columns, data: Float32Array.from(dense.to1DArray()) };
}
