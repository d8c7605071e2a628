import { range } from 'd3-array';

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

export function asColumn(data: Float32Array): Matrix {
  return { rows: data.length, columns: 1, data };
}

export function takeRows(matrix: Matrix, rows: ArrayLike<number>): Matrix {
  const taken = zeros(rows.length, matrix.columns);
  for (let place = 0; place < rows.length; place++)
    taken.data.set(rowOf(matrix, rows[place]), place * matrix.columns);
  return taken;
}

export function firstColumns(matrix: Matrix, most: number): Matrix {
  const narrow = zeros(matrix.rows, Math.min(most, matrix.columns));
  for (let row = 0; row < matrix.rows; row++)
    narrow.data.set(rowOf(matrix, row).subarray(0, most), row * narrow.columns);
  return narrow;
}

/** An empty part may have any width. */
export function stackRows(...parts: Matrix[]): Matrix {
  const columns = parts.find(({ rows }) => rows > 0)?.columns ?? 0;
  const stacked = zeros(
    parts.reduce((rows, part) => rows + part.rows, 0),
    columns,
  );
  let offset = 0;
  for (const { data } of parts) {
    stacked.data.set(data, offset);
    offset += data.length;
  }
  return stacked;
}

export function addTo(sum: Float32Array, values: Float32Array): void {
  for (let i = 0; i < sum.length; i++) sum[i] += values[i];
}

export function columnMeans(matrix: Matrix, weights?: Float32Array): Float32Array {
  const sums = new Float64Array(matrix.columns);
  let total = 0;
  for (let row = 0; row < matrix.rows; row++) {
    const [values, weight] = [rowOf(matrix, row), weights?.[row] ?? 1];
    for (let i = 0; i < sums.length; i++) sums[i] += weight * values[i];
    total += weight;
  }
  return Float32Array.from(sums, (sum) => sum / total);
}

/** The weighted mean of each centre's rows. A centre with none stays where it is. */
export function movedCentres(
  centres: Matrix,
  rows: Matrix,
  owners: Int32Array | Uint8Array,
  weights?: Float32Array,
): Matrix {
  const sums = zeros(centres.rows, centres.columns);
  const totals = new Float64Array(centres.rows);
  owners.forEach((owner, row) => {
    const [sum, values, weight] = [rowOf(sums, owner), rowOf(rows, row), weights?.[row] ?? 1];
    for (let i = 0; i < sum.length; i++) sum[i] += weight * values[i];
    totals[owner] += weight;
  });
  const data = sums.data.map((sum, i) => {
    const total = totals[Math.floor(i / centres.columns)];
    return total > 0 ? sum / total : centres.data[i];
  });
  return { ...centres, data };
}

/** One value for each row. */
export function perRow(matrix: Matrix, value: (values: Float32Array, row: number) => number): Float32Array {
  const values = new Float32Array(matrix.rows);
  for (let row = 0; row < matrix.rows; row++) values[row] = value(rowOf(matrix, row), row);
  return values;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** It stops counting once it has passed `enough`. */
export function squaredDistance(a: Float32Array, b: Float32Array, enough = Infinity): number {
  let sum = 0;
  for (let i = 0; i < a.length && sum <= enough; i++) {
    const difference = a[i] - b[i];
    sum += difference * difference;
  }
  return sum;
}

export function weightedMean(values: ArrayLike<number>, weights: Float32Array): number {
  return dot(values, weights) / (weights.reduce((sum, weight) => sum + weight, 0) || 1);
}

export function valuesAt(values: ArrayLike<number>, places: ArrayLike<number>): Float32Array {
  const taken = new Float32Array(places.length);
  for (let i = 0; i < taken.length; i++) taken[i] = values[places[i]];
  return taken;
}

/** The unit vectors from a centre to these rows, by default all. A row at the centre stays zero. */
export function directionsOf(
  features: Matrix,
  centre: Float32Array,
  rows: ArrayLike<number> = range(features.rows),
): Matrix {
  const { columns, data: from } = features;
  const directions = zeros(rows.length, columns);
  const to = directions.data;
  for (let place = 0; place < rows.length; place++) {
    const [source, target] = [rows[place] * columns, place * columns];
    let energy = 0;
    for (let i = 0; i < columns; i++) {
      const value = from[source + i] - centre[i];
      to[target + i] = value;
      energy += value * value;
    }
    const factor = energy > 0 ? 1 / Math.sqrt(energy) : 0;
    for (let i = target; i < target + columns; i++) to[i] *= factor;
  }
  return directions;
}
