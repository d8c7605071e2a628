// A cell is what a head knows of one patch: its token in a few coordinates, and how like it the patches around it are.
import * as tf from '@tensorflow/tfjs';
import { cross, range } from 'd3-array';
import { columnMeans, type Matrix } from '../../compute/matrix';
import { patchCount, TOKEN_WIDTH, type PatchGrid, type PatchTokens } from '../../compute/patch-tokens';
import type { Random } from '../../compute/random';
import { crossProduct, evaluate, toTensor } from '../../compute/tensors';
import { fitPrincipalComponents } from '../geometry/principal-components';

export const COORDINATES = 256;
/** How many of the first coordinates say how alike two patches are, and what a patch's neighbours are. */
export const [COMPARED, OF_A_NEIGHBOUR] = [96, 24];
/** The levels of a byte that make a usual coordinate's standard deviation, and a likeness of 1. */
export const [UNIT, SAME] = [12, 48];

type Offset = [across: number, down: number];

const TOUCHING = cross([-1, 0, 1], [-1, 0, 1]).filter(([across, down]) => across || down);
export const NEIGHBOURS = TOUCHING.length;

/** The patches that a cell is compared with, those that touch it first. They show how far its object reaches. */
export const AROUND: Offset[] = [
  ...TOUCHING,
  ...cross(range(-2, 3), range(-2, 3)).filter((offset) => offset.some((step) => Math.abs(step) === 2)),
  ...cross([3, 4, 6, 8, 12], TOUCHING, (reach, [across, down]): Offset => [reach * across, reach * down]),
];

const CELL_WIDTH = COORDINATES + AROUND.length;
export const INPUT_WIDTH = CELL_WIDTH + NEIGHBOURS * OF_A_NEIGHBOUR + 2;

/** One image's, row by row. */
export type Cells = Int8Array;

/** From tokens to coordinates. */
export interface Projection {
  weights: Matrix;
  biases: Float32Array;
}

/** Principal components of the standardised tokens. The weak ones are raised a little, or nothing would be learned of them. */
export async function fitProjection(tokens: Matrix, random: Random): Promise<Projection> {
  const mean = columnMeans(tokens);
  const centred = (): tf.Tensor => tf.sub(toTensor(tokens), mean);
  const spreadOf = (values: tf.Tensor): tf.Tensor => tf.sqrt(tf.add(tf.mean(tf.square(values), 0), 0.01));
  const { data: deviations } = await evaluate(() => spreadOf(centred()));
  const standard = await evaluate(() => tf.div(centred(), deviations));
  const { axes } = await fitPrincipalComponents(standard, COORDINATES, random);
  const weights = await evaluate(() => {
    const spreads = spreadOf(tf.matMul(toTensor(standard), toTensor(axes)));
    const raised = tf.pow(spreads, -0.5);
    const gains = tf.div(tf.mul(raised, UNIT), tf.sqrt(tf.mean(tf.square(tf.mul(spreads, raised)))));
    return tf.div(tf.mul(toTensor(axes), gains), tf.reshape(deviations, [-1, 1]));
  });
  const biases = await evaluate(() => tf.neg(crossProduct(toTensor(weights), tf.reshape(mean, [-1, 1]))));
  return { weights, biases: biases.data };
}

/** Reads the cells of images on one grid. */
export class CellReader {
  readonly count: number;
  /** For each patch, those `AROUND` it. One that is outside the image has the number `count`. */
  readonly around: Int32Array;
  /** For each patch, where it is, from −1 to 1 across and down. */
  readonly positions: Float32Array;

  constructor(
    readonly grid: PatchGrid,
    readonly projection: Projection,
  ) {
    const { columns, rows } = grid;
    const patches = cross(range(rows), range(columns));
    this.count = patchCount(grid);
    this.around = Int32Array.from(
      cross(patches, AROUND, ([row, column], [across, down]) => {
        const [x, y] = [column + across, row + down];
        return x >= 0 && x < columns && y >= 0 && y < rows ? y * columns + x : this.count;
      }),
    );
    this.positions = Float32Array.from(
      patches.flatMap(([row, column]) => [(2 * column + 1) / columns - 1, (2 * row + 1) / rows - 1]),
    );
  }

  async cellsOf(tokens: PatchTokens): Promise<Cells> {
    const { count, around, projection } = this;
    const { data: coordinates } = await evaluate(() => {
      const product = tf.matMul(
        tf.tensor2d(new Float32Array(tokens), [count, TOKEN_WIDTH]),
        toTensor(projection.weights),
      );
      return tf.clipByValue(tf.round(tf.add(product, projection.biases)), -127, 127);
    });
    // With a last one of zeros, for what is outside.
    const cells = new Int8Array((count + 1) * CELL_WIDTH);
    const productOf = (one: number, other: number): number => {
      let total = 0;
      for (let a = one * CELL_WIDTH, b = other * CELL_WIDTH, end = a + COMPARED; a < end;)
        total += cells[a++] * cells[b++];
      return total;
    };
    for (let patch = 0; patch < count; patch++)
      cells.set(coordinates.subarray(patch * COORDINATES, (patch + 1) * COORDINATES), patch * CELL_WIDTH);
    const lengths = Float32Array.from(range(count + 1), (patch) => Math.sqrt(productOf(patch, patch) + 1));
    for (let place = 0; place < around.length; place++) {
      const [patch, other] = [Math.floor(place / AROUND.length), around[place]];
      cells[patch * CELL_WIDTH + COORDINATES + (place % AROUND.length)] = Math.round(
        (SAME * productOf(patch, other)) / (lengths[patch] * lengths[other]),
      );
    }
    return cells;
  }

  /** Writes a head's input for one patch: its cell, the start of its neighbours', and its position. */
  read(cells: Cells, patch: number, { data }: Matrix, row: number): void {
    const start = patch * CELL_WIDTH;
    let at = row * INPUT_WIDTH;
    for (let i = 0; i < CELL_WIDTH; i++) data[at++] = cells[start + i] / UNIT;
    for (let i = 0; i < NEIGHBOURS; i++) {
      const other = this.around[patch * AROUND.length + i] * CELL_WIDTH;
      for (let j = 0; j < OF_A_NEIGHBOUR; j++) data[at++] = cells[other + j] / UNIT / 2;
    }
    data[at++] = this.positions[2 * patch];
    data[at] = this.positions[2 * patch + 1];
  }
}
