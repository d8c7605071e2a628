// Bolya et al. 2023, "Token Merging: Your ViT But Faster".
import { range } from 'd3-array';
import type { GraphBuilder } from '../../compute/graph-builder';

export interface Tokens {
  /** [batch, count, width], with the class token first. */
  values: string;
  count: number;
  /** [batch, count, 1]: how many patches each stands for. Without it, one. */
  sizes?: string;
}

/** Deals the patches' tokens to two sides, and merges the half of one side that has the closest matches into them. */
export function mergeQuarter(graph: GraphBuilder, tokens: Tokens): Tokens {
  const { op } = graph;
  const { values, count } = tokens;

  const sizes =
    tokens.sizes ??
    op('Expand', [graph.floats(Float32Array.of(1)), op('Shape', [graph.slice(values, 2, { to: 1 })])]);
  const sources = (all: string): string => graph.slice(all, 1, { from: 1, step: 2 });
  const targets = (all: string): string => graph.slice(all, 1, { from: 2, step: 2 });
  const rowsAt = (all: string, places: string): string => op('GatherND', [all, places], { batch_dims: 1 });
  const turned = (all: string): string => graph.transpose(all, [0, 2, 1]);

  // The paper compares the keys. On DINOv2 the tokens themselves keep more of the result.
  const directions = op('Div', [values, op('ReduceL2', [values], { axes: [2] })]);
  const cosines = op('MatMul', [sources(directions), turned(targets(directions))]);
  const closest = op('ReduceMax', [cosines], { axes: [2] });
  const [, order] = graph.opWithOutputs(2, 'TopK', [closest, graph.integers([count >> 1])], { axis: 1 });
  const merged = graph.slice(order, 1, { to: count >> 2 });
  const kept = graph.slice(order, 1, { from: count >> 2 });

  // A product with ones and zeros does the scattering, for which not every provider has an operator.
  const matches = turned(rowsAt(op('ArgMax', [cosines], { axis: 2 }), merged));
  const places = op('Unsqueeze', [graph.integers(range((count - 1) >> 1)), graph.integers([1])]);
  const joins = graph.asFloats(op('Equal', [places, matches]));
  const summed = (all: string): string => {
    const joined = op('Add', [targets(all), op('MatMul', [joins, rowsAt(sources(all), merged)])]);
    return op('Concat', [graph.slice(all, 1, { to: 1 }), rowsAt(sources(all), kept), joined], { axis: 1 });
  };
  const newSizes = summed(sizes);
  return {
    values: op('Div', [summed(op('Mul', [values, sizes])), newSizes]),
    count: count - (count >> 2),
    sizes: newSizes,
  };
}
