import type { GraphBuilder, Precision } from '../../compute/graph-builder';

/** In pixels. Every image is stretched to this square. */
export const SAM_SIDE = 1024;
/** Along a side: the tokens that the decoder attends to, and the scores of a mask. */
export const [TOKENS, SCORES] = [64, 256];

export type Weights = (name: string) => Float32Array;

/** What both of SAM's graphs are made of, by the names of their weights. */
export function layersOf(graph: GraphBuilder, tensor: Weights, precision: Precision) {
  const linear = (value: string, name: string): string =>
    graph.linear(value, tensor(`${name}.weight`), tensor(`${name}.bias`), precision);
  const norm = (value: string, name: string): string =>
    graph.layerNorm(value, tensor(`${name}.weight`), tensor(`${name}.bias`));
  return {
    linear,
    norm,
    add: (...values: string[]): string => values.reduce((a, b) => graph.op('Add', [a, b])),
  };
}
