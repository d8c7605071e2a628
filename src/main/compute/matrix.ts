/** Row-major numbers. Modules hand each other these; tensors stay with their owner. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float32Array(rows * columns) };
}

/** A view, not a copy. */
export function rowOf({ columns, data }: Matrix, row: number): Float32Array {
  return data.subarray(row * columns, (row + 1) * columns);
}

/** A view of at most `rows` rows from `start` on. */
export function sliceRows(matrix: Matrix, start: number, rows: number): Matrix {
  const end = Math.min(start + rows, matrix.rows);
  const { columns } = matrix;
  return { rows: end - start, columns, data: matrix.data.subarray(start * columns, end * columns) };
}

export function fromRows(rows: ArrayLike<number>[]): Matrix {
  const matrix = zeros(rows.length, rows.at(0)?.length ?? 0);
  rows.forEach((row, index) => matrix.data.set(row, index * matrix.columns));
  return matrix;
}

export function takeRows(matrix: Matrix, rows: ArrayLike<number>): Matrix {
  return fromRows(Array.from(rows, (row) => rowOf(matrix, row)));
}

export function stackRows(top: Matrix, bottom: Matrix): Matrix {
  const stacked = zeros(top.rows + bottom.rows, top.columns);
  stacked.data.set(top.data);
  stacked.data.set(bottom.data, top.data.length);
  return stacked;
}

export function addTo(sum: Float32Array, values: Float32Array): void {
  for (let i = 0; i < sum.length; i++) sum[i] += values[i];
}

export function columnMeans(matrix: Matrix): Float32Array {
  const sums = new Float64Array(matrix.columns);
  for (let row = 0; row < matrix.rows; row++) {
    const values = rowOf(matrix, row);
    for (let i = 0; i < sums.length; i++) sums[i] += values[i];
  }
  return Float32Array.from(sums, (sum) => sum / matrix.rows);
}
