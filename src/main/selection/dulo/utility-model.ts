import * as tf from '@tensorflow/tfjs';
import type { Advance } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { evaluate, mapTiles, toTensor } from '../../compute/tensors';
import { bridge, decode, encode, unpack, type Network, type Shape } from './deep-sets';
import type { HeldOutSubset } from './utility-fit';

/** A trained DeepSets model, as plain data that can be cached. */
export interface UtilityModel {
  shape: Shape;
  parameters: Float32Array;
  /** The set sizes that it has seen. */
  sizes: { smallest: number; largest: number };
  scoreMean: number;
  scoreDeviation: number;
  heldOut: HeldOutSubset[];
}

/** A set's size as the network reads it. */
export function sizeInput({ shape, sizes }: UtilityModel, size: number): number {
  return shape.pooling === 'sum' ? size : Math.log(size / Math.sqrt(sizes.smallest * sizes.largest));
}

/** Runs a utility model. It holds the model's tensors until `dispose`. */
export class UtilityPredictor {
  private readonly network: Network;

  constructor(readonly model: UtilityModel) {
    this.network = tf.tidy(() => unpack(tf.tensor1d(model.parameters), model.shape));
  }

  /** A row for each item. A set's utility depends on its items through the mean of their rows alone. */
  embed(items: Matrix, advance?: Advance): Promise<Matrix> {
    const { network, model } = this;
    return mapTiles(items, model.shape.width, (tile) => bridge(network, encode(network, tile)), advance);
  }

  /** The predicted score of each set, from the mean of its embedded items and its size (or one size for all). */
  async utilities(means: Matrix, sizes: number[]): Promise<Float32Array> {
    const { network, model } = this;
    const inputs = sizes.map((size) => [sizeInput(model, size)]);
    const { data } = await evaluate(() => decode(network, toTensor(means), tf.tensor2d(inputs)));
    if (data.some(Number.isNaN)) throw new Error('The utility model gave NaN.');
    return data.map((value) => model.scoreMean + model.scoreDeviation * value);
  }

  dispose(): void {
    tf.dispose(this.network);
  }
}
