// DINOv2 (Oquab et al. 2023), ViT-S/14 or ViT-B/14, as an ONNX graph over the weights that its makers publish.
import { GraphBuilder, type Precision } from '../../compute/graph-builder';
import { PATCH_SIDE } from '../../compute/patch-tokens';
import { safetensorsIn } from '../onnx/safetensors';
import { mergeQuarter, type Tokens } from './merge-tokens';
import { foldSummaries, MIDDLE_LAYERS, summariseLayer } from './middle-layers';
import type { Recipe } from './recipe';

const WIDTHS = { small: 384, base: 768 };
const HEAD_WIDTH = 64;
export const LAYERS = 12;
/** The position embeddings were learned for this many patches a side. */
const TRAINED_GRID = 37;

/** From normalised images, [batch, 3, side, side], to their class tokens, each with any summary of the middle layers after it.
 * For regions, all the other tokens follow each. */
export function dinov2Graph(weightsFile: Buffer, recipe: Recipe, precision: Precision): Uint8Array {
  const graph = new GraphBuilder();
  const images = graph.input({ name: 'images', shape: ['batch', 3, recipe.side, recipe.side] });
  const value = addDinov2(graph, images, weightsFile, recipe, precision);
  return graph.encode([{ name: 'features', shape: ['batch', 'tokens', 'columns'], value }]);
}

/** The same, as a part of a graph. */
export function addDinov2(
  graph: GraphBuilder,
  input: string,
  weightsFile: Buffer,
  { size, side, mergesAt, regions, middleLayers }: Recipe,
  precision: Precision,
): string {
  const { width, embed, attend, mix, finish } = dinov2Steps(graph, weightsFile, precision, size);
  let tokens = embed(input, side / PATCH_SIDE, side / PATCH_SIDE);
  const summaries: string[] = [];
  for (let layer = 0; layer < LAYERS; layer++) {
    tokens.values = attend(tokens, layer, layer === LAYERS - 1 && !regions);
    if (mergesAt.includes(layer)) tokens = mergeQuarter(graph, tokens);
    tokens.values = mix(tokens.values, layer);
    if (middleLayers && MIDDLE_LAYERS.includes(layer)) summaries.push(summariseLayer(graph, tokens, width));
  }
  const last = finish(tokens.values);
  if (!middleLayers) return last;
  return graph.op('Concat', [last, foldSummaries(graph, summaries, width)], { axis: 2 });
}

/** Each layer has the tokens `attend` to each other, and then `mix` their own numbers. */
export function dinov2Steps(
  graph: GraphBuilder,
  weightsFile: Buffer,
  wanted: Precision,
  size?: Recipe['size'],
) {
  // A few of the larger model's activations dwarf the rest, and eight bits leave nothing of its features.
  const precision = size === 'base' ? 'float32' : wanted;
  const tensor = safetensorsIn(weightsFile);
  const { op } = graph;
  const width = WIDTHS[size ?? 'small'];
  const heads = width / HEAD_WIDTH;
  const reshape = graph.reshape.bind(graph);
  const firstToken = (tokens: string): string => graph.slice(tokens, 1, { to: 1 });
  const norm = (value: string, name: string): string =>
    graph.layerNorm(value, tensor(`${name}.weight`), tensor(`${name}.bias`));

  /** A layer scale that follows is folded into the weights. */
  function linear(value: string, name: string, scaleName?: string): string {
    const [weights, bias] = [tensor(`${name}.weight`), tensor(`${name}.bias`)];
    const scales = scaleName ? tensor(`${scaleName}.lambda1`) : bias.map(() => 1);
    const inputs = weights.length / bias.length;
    scales.forEach((scale, row) => {
      for (let i = row * inputs; i < (row + 1) * inputs; i++) weights[i] *= scale;
    });
    return graph.linear(
      value,
      weights,
      bias.map((offset, row) => offset * scales[row]),
      precision,
    );
  }

  function embed(images: string, rows: number, columns: number): Tokens {
    const projection = 'embeddings.patch_embeddings.projection';
    const filters = graph.floats(tensor(`${projection}.weight`), [width, 3, PATCH_SIDE, PATCH_SIDE]);
    const patches = op('Conv', [images, filters, graph.floats(tensor(`${projection}.bias`))], {
      strides: [PATCH_SIDE, PATCH_SIDE],
    });

    const positions = tensor('embeddings.position_embeddings');
    const learned = graph.transpose(
      graph.floats(positions.subarray(width), [1, TRAINED_GRID, TRAINED_GRID, width]),
      [0, 3, 1, 2],
    );
    const placed = op('Add', [
      patches,
      op('Resize', [learned, '', '', graph.integers([1, width, rows, columns])], {
        mode: 'cubic',
      }),
    ]);
    const tokens = graph.transpose(reshape(placed, [0, width, -1]), [0, 2, 1]);

    // The class token is added to a token of zeros, which spares repeating it for each image.
    const count = rows * columns + 1;
    const lead = new Float32Array(count * width);
    lead.set(tensor('embeddings.cls_token').map((value, i) => value + positions[i]));
    const padded = op('Pad', [tokens, graph.integers([0, 1, 0, 0, 0, 0])]);
    return { count, values: op('Add', [padded, graph.floats(lead, [count, width])]) };
  }

  /** With `onlyFirst`, for the class token alone. */
  function attend({ values: all, count, sizes }: Tokens, layer: number, onlyFirst = false): string {
    const name = `encoder.layer.${layer}`;
    const wanted = (value: string): string => (onlyFirst ? firstToken(value) : value);
    const normed = norm(all, `${name}.norm1`);
    const [keys, values] = ['key', 'value'].map((part) =>
      linear(normed, `${name}.attention.attention.${part}`),
    );
    const inputs = [linear(wanted(normed), `${name}.attention.attention.query`), keys, values];
    if (sizes) {
      // A merged token draws as much attention as its patches would. DirectML wants the bias for each head.
      const shape = graph.integers([1, heads, onlyFirst ? 1 : count, count]);
      inputs.push('', '', op('Expand', [reshape(op('Log', [sizes]), [0, 1, 1, -1]), shape]));
    }
    const attended = op('fused.MultiHeadAttention', inputs, { num_heads: heads });
    return op('Add', [
      wanted(all),
      linear(attended, `${name}.attention.output.dense`, `${name}.layer_scale1`),
    ]);
  }

  function mix(values: string, layer: number): string {
    const name = `encoder.layer.${layer}`;
    const hidden = op('fused.Gelu', [linear(norm(values, `${name}.norm2`), `${name}.mlp.fc1`)]);
    return op('Add', [values, linear(hidden, `${name}.mlp.fc2`, `${name}.layer_scale2`)]);
  }

  return { width, embed, attend, mix, finish: (values: string) => norm(values, 'layernorm') };
}
