import * as tf from '@tensorflow/tfjs';
import { sum } from 'd3-array';
import { normals, type Random } from '../../compute/random';
import { linear, product, relu, type Layer } from '../../learning/linear/dense';

/**
 * DeepSets (Zaheer et al. 2017): f(S) = ρ(φ pooled over S), with three dense layers each.
 * All parameters lie in one vector, so that an optimiser's step is a dozen ops and not a dozen a layer.
 */
export interface Shape {
  inputs: number;
  width: number;
  /** With the mean, ρ also reads log |S|. */
  pooling: 'mean' | 'sum';
}

export type Network = {
  pooling: Shape['pooling'];
  phi: Layer[];
  rho: Layer[];
  /** How the set's size enters ρ's first layer. */
  sizeWeights: tf.Tensor;
};

function layerShapes({ inputs, width }: Shape): [inputs: number, outputs: number][] {
  const square: [number, number] = [width, width];
  return [[inputs, width], square, square, square, square, [width, 1]];
}

/** The lengths of each layer's weights and bias, then of the size weights. */
function partLengths(shape: Shape): number[] {
  return [...layerShapes(shape).flatMap(([inputs, outputs]) => [inputs * outputs, outputs]), shape.width];
}

export function initialParameters(shape: Shape, random: Random): Float32Array {
  const parameters = new Float32Array(sum(partLengths(shape)));
  let offset = 0;
  for (const [inputs, outputs] of layerShapes(shape)) {
    parameters.set(normals(inputs * outputs, Math.sqrt(1 / inputs), random), offset);
    offset += inputs * outputs + outputs;
  }
  parameters.set(normals(shape.width, 0.3, random), offset);
  return parameters;
}

export function unpack(parameters: tf.Tensor, shape: Shape): Network {
  const parts = tf.split(parameters, partLengths(shape));
  const layers = layerShapes(shape).map((dimensions, index) => ({
    weights: tf.reshape(parts[2 * index], dimensions),
    bias: parts[2 * index + 1],
  }));
  return {
    pooling: shape.pooling,
    phi: layers.slice(0, 3),
    rho: layers.slice(3),
    sizeWeights: parts[parts.length - 1],
  };
}

/** φ's hidden layers, once for each item. */
export function encode({ phi }: Network, items: tf.Tensor): tf.Tensor {
  return relu(linear(relu(linear(items, phi[0])), phi[1]));
}

/** φ's last layer and ρ's first. Both are affine, so they may come before the mean or after it. */
export function bridge({ phi, rho }: Network, encoded: tf.Tensor): tf.Tensor {
  return linear(linear(encoded, phi[2]), rho[0]);
}

/** The rest of ρ, from the mean of a set's bridged items. `sizes` is one column, or one number for all. */
export function decode(
  { pooling, rho, sizeWeights }: Network,
  means: tf.Tensor,
  sizes: tf.Tensor,
): tf.Tensor {
  // In a sum, ρ's first bias counts once and all else once for each item.
  const pooled =
    pooling === 'sum'
      ? tf.add(tf.mul(tf.sub(means, rho[0].bias), sizes), rho[0].bias)
      : tf.add(means, tf.mul(sizes, sizeWeights));
  return linear(relu(linear(relu(pooled), rho[1])), rho[2]);
}

/** f for many sets of the same items. A row of `shares` holds a set's counts, divided by its size. */
export function predict(network: Network, items: tf.Tensor, shares: tf.Tensor, sizes: tf.Tensor): tf.Tensor {
  return decode(network, bridge(network, product(shares, encode(network, items))), sizes);
}
