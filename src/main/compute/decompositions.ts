// For small matrices, in double precision, which TensorFlow.js does not have.
import {
  CholeskyDecomposition,
  EigenvalueDecomposition,
  Matrix as DenseMatrix,
  QrDecomposition,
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

/** A + ridge·I, for a positive semidefinite A, ready to be solved. */
export class RidgedSystem {
  private readonly cholesky: CholeskyDecomposition;

  constructor(a: Matrix, ridge: number) {
    const dense = toDense(a);
    // Rounding leaves a product of matrices a little off symmetric, which the decomposition refuses.
    this.cholesky = new CholeskyDecomposition(
      dense
        .add(dense.transpose())
        .div(2)
        .add(DenseMatrix.eye(a.rows, a.rows, ridge)),
    );
  }

  solve(b: Matrix): Matrix {
    return fromDense(this.cholesky.solve(toDense(b)));
  }

  /** By forward substitution, at a sixth of the arithmetic of the whole inverse. */
  inverseDiagonal(): Float32Array {
    const lower = this.cholesky.lowerTriangularMatrix.to2DArray();
    const column = new Float64Array(lower.length);
    return Float32Array.from(lower, (_, first) => {
      let energy = 0;
      for (let row = first; row < lower.length; row++) {
        let rest = Number(row === first);
        for (let i = first; i < row; i++) rest -= lower[row][i] * column[i];
        column[row] = rest / lower[row][row];
        energy += column[row] ** 2;
      }
      return energy;
    });
  }
}

function toDense({ rows, columns, data }: Matrix): DenseMatrix {
  return DenseMatrix.from1DArray(rows, columns, data);
}

function fromDense(dense: DenseMatrix): Matrix {
  return { rows: dense.rows, columns: dense.columns, data: Float32Array.from(dense.to1DArray()) };
}
