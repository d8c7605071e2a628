// The last class token says what an object is. What the patches hold halfway there says more of textures.
import { hash } from 'node:crypto';
import type { GraphBuilder } from '../../compute/graph-builder';
import type { Tokens } from './merge-tokens';

/** From 0. Earlier and later ones added nothing to these. */
export const MIDDLE_LAYERS = [5, 7];
export const MIDDLE_COLUMNS = 288;

/** Deviations differ about half as much between images as means do. */
const DEVIATION_WEIGHT = 2;

/** A layer's class token, and the mean and the standard deviation of its patches: [batch, 3, width]. */
export function summariseLayer(graph: GraphBuilder, tokens: Tokens, width: number): string {
  const { op } = graph;
  const normed = graph.layerNorm(tokens.values, new Float32Array(width).fill(1), new Float32Array(width));
  const patchesOf = (all: string): string => graph.slice(all, 1, { from: 1 });
  const sizes = tokens.sizes && graph.transpose(patchesOf(tokens.sizes), [0, 2, 1]);
  const shares = sizes && op('Div', [sizes, op('ReduceL1', [sizes], { axes: [2] })]);
  const meanOf = (values: string): string =>
    shares ? op('MatMul', [shares, values]) : op('ReduceMean', [values], { axes: [1] });

  const mean = meanOf(patchesOf(normed));
  const offsets = op('Sub', [patchesOf(normed), mean]);
  const deviation = op('Sqrt', [meanOf(op('Mul', [offsets, offsets]))]);
  const parts = [graph.slice(normed, 1, { to: 1 }), mean, op('Mul', [deviation, DEVIATION_WEIGHT])];
  return op('Concat', parts, { axis: 1 });
}

/**
 * Adds the layers' summaries up and folds them to [batch, 1, MIDDLE_COLUMNS], as a count sketch does (Charikar et al.
 * 2002). A pool's principal components would gain a third of a point, but an image's features would depend on its pool.
 */
export function foldSummaries(graph: GraphBuilder, summaries: string[], width: number): string {
  const { op } = graph;
  const signs = new Float32Array(3 * width).map((_, place) => (hash('sha256', `${place}`) < '8' ? 1 : -1));
  const signed = op('Mul', [op('Sum', summaries), graph.floats(signs, [3, width])]);
  return op('ReduceMean', [graph.reshape(signed, [0, -1, MIDDLE_COLUMNS])], { axes: [1] });
}
