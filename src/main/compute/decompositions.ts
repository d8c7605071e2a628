// For small matrices, in double precision, which TensorFlow.js does not have.
import { least, range } from 'd3-array';
import {
  CholeskyDecomposition,
  EigenvalueDecomposition,
  inverse,
  Matrix as DenseMatrix,
  QrDecomposition,
  solve,
} from 'ml-matrix';
import type { Matrix } from './matrix';

/** Orthonormal columns with the same span. */
export function orthonormalised(matrix: Matrix): Matrix {
  return fromDense(new QrDecomposition(toDense(matrix)).orthogonalMatrix);
}

/** Those of a symmetric matrix as columns, the largest eigenvalue's first. */
export function leadingEigenvectors(symmetric: Matrix, count: number): Matrix {
  const ascending = new EigenvalueDecomposition(toDense(symmetric), { assumeSymmetric: true });
  return fromDense(ascending.eigenvectorMatrix.flipRows().subMatrix(0, symmetric.rows - 1, 0, count - 1));
}

export function smallInverseCholesky(a: Matrix, ridge: number): Matrix {
  const dense = toDense(a);
  // Rounding leaves a product of matrices a little off symmetric, which the decomposition refuses.
  const ridged = dense
    .add(dense.transpose())
    .div(2)
    .add(DenseMatrix.eye(a.rows, a.rows, ridge));
  return fromDense(inverse(new CholeskyDecomposition(ridged).lowerTriangularMatrix));
}

/** The x for which a·x = b. */
export function solveLinear(a: Matrix, b: Matrix): Matrix {
  return fromDense(solve(toDense(a), toDense(b)));
}

/** The weights, none negative, under which the columns come closest to `wanted`. It tries every choice of columns. */
export function nonNegativeLeastSquares(inputs: Matrix, wanted: number[]): number[] {
  const [dense, target] = [toDense(inputs), DenseMatrix.columnVector(wanted)];
  const fits = range(1, 2 ** inputs.columns).map((choice) => {
    const used = range(inputs.columns).filter((column) => choice & (1 << column));
    const columns = dense.subMatrixColumn(used);
    const solved = solve(columns.transpose().mmul(columns), columns.transpose().mmul(target), true);
    const weights = range(inputs.columns).map((column) =>
      used.includes(column) ? solved.get(used.indexOf(column), 0) : 0,
    );
    return { weights, error: columns.mmul(solved).sub(target).norm('frobenius') };
  });
  const allowed = fits.filter(({ weights }) => weights.every((weight) => weight >= 0));
  return least(allowed, ({ error }) => error)?.weights ?? Array<number>(inputs.columns).fill(0);
}

function toDense({ rows, columns, data }: Matrix): DenseMatrix {
  return DenseMatrix.from1DArray(rows, columns, data);
}

function fromDense(dense: DenseMatrix): Matrix {
  return { rows: dense.rows, columns: dense.columns, data: Float32Array.from(dense.to1DArray()) };
}
