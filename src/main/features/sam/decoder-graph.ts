// SAM's prompt encoder and mask decoder.
import { cross, range } from 'd3-array';
import { GraphBuilder } from '../../compute/graph-builder';
import { layersOf, SCORES, TOKENS, type Weights } from './layers';

const WIDTH = 256;
const HEADS = 8;
/** The first is for a prompt that leaves no doubt. The others are a whole, a part and a smaller part. */
export const PROPOSALS = 4;
/** In the order of the columns of the input `kinds`. */
export const POINT_KINDS = ['outside', 'inside', 'firstCorner', 'lastCorner', 'none'] as const;
/** The parts of an image's embedding, in their order there. */
export const LEVELS = {
  coarse: [1, TOKENS ** 2, WIDTH],
  middle: [1, (2 * TOKENS) ** 2, 64],
  fine: [1, SCORES ** 2, 32],
};

/** From an embedding and some points, in shares, to each proposal's `scores` and the `quality` that it expects of it. */
export function decoderGraph(tensor: Weights): Uint8Array {
  const graph = new GraphBuilder();
  const [{ op }, { linear, norm, add }] = [graph, layersOf(graph, tensor, 'float32')];
  const [coarse, middle, fine] = Object.entries(LEVELS).map(([name, shape]) => graph.input({ name, shape }));
  const points = graph.input({ name: 'points', shape: [1, 'count', 2] });
  const kinds = graph.input({ name: 'kinds', shape: [1, 'count', POINT_KINDS.length] });
  const rowsOf = (...names: string[]): string => {
    const values = Float32Array.from(names.flatMap((name) => [...tensor(`${name}.weight`)]));
    return graph.floats(values, [1, values.length / WIDTH, WIDTH]);
  };

  function positionsOf(places: string, name: string): string {
    const frequencies = graph.floats(tensor(`${name}.positional_embedding`), [2, WIDTH / 2]);
    const angles = op('MatMul', [op('Mul', [op('Sub', [places, 0.5]), 4 * Math.PI]), frequencies]);
    return op('Concat', [op('Sin', [angles]), op('Cos', [angles])], { axis: 2 });
  }
  function attend(name: string, ...[queries, keys, values]: string[]): string {
    const inputs = [
      linear(queries, `${name}.q_proj`),
      linear(keys, `${name}.k_proj`),
      linear(values, `${name}.v_proj`),
    ];
    return linear(op('fused.MultiHeadAttention', inputs, { num_heads: HEADS }), `${name}.o_proj`);
  }
  function feed(value: string, name: string, layers = ['proj_in', 'layers.0']): string {
    const hidden = layers.reduce((before, layer) => op('Relu', [linear(before, `${name}.${layer}`)]), value);
    return linear(hidden, `${name}.proj_out`);
  }
  /** Each token becomes four, for the quarters of its square. */
  function enlarged(tokens: string, name: string, width: number): string {
    const weights = tensor(`${name}.weight`);
    const inputs = weights.length / (4 * width);
    const byQuarter = graph.transpose(graph.floats(weights, [inputs, width, 4]), [0, 2, 1]);
    const quarters = op('MatMul', [tokens, graph.reshape(byQuarter, [inputs, -1])]);
    return add(graph.reshape(quarters, [1, -1, width]), graph.floats(tensor(`${name}.bias`)));
  }

  const isPoint = op('Sub', [1, graph.slice(kinds, 2, { from: POINT_KINDS.indexOf('none') })]);
  const prompts = add(
    op('Mul', [positionsOf(points, 'prompt_encoder.shared_embedding'), isPoint]),
    op('MatMul', [kinds, rowsOf('prompt_encoder.point_embed', 'prompt_encoder.not_a_point_embed')]),
  );
  const own = rowsOf(
    ...['obj_score_token', 'iou_token', 'mask_tokens'].map((name) => `mask_decoder.${name}`),
  );
  const first = op('Concat', [own, prompts], { axis: 1 });
  const middles = range(TOKENS).map((place) => (place + 0.5) / TOKENS);
  const grid = Float32Array.from(cross(middles, middles, (y, x) => [x, y]).flat());
  const places = positionsOf(graph.floats(grid, [1, TOKENS ** 2, 2]), 'shared_image_embedding');

  let [tokens, image] = [first, coarse];
  for (const layer of range(2)) {
    const name = `mask_decoder.transformer.layers.${layer}`;
    const among = layer === 0 ? tokens : add(tokens, first);
    const attended = attend(`${name}.self_attn`, among, among, tokens);
    tokens = norm(layer === 0 ? attended : add(tokens, attended), `${name}.layer_norm1`);
    const placed = add(image, places);
    const seen = attend(`${name}.cross_attn_token_to_image`, add(tokens, first), placed, image);
    tokens = norm(add(tokens, seen), `${name}.layer_norm2`);
    tokens = norm(add(tokens, feed(tokens, `${name}.mlp`, ['proj_in'])), `${name}.layer_norm3`);
    const told = attend(`${name}.cross_attn_image_to_token`, placed, add(tokens, first), tokens);
    image = norm(add(image, told), `${name}.layer_norm4`);
  }
  const last = attend(
    'mask_decoder.transformer.final_attn_token_to_image',
    add(tokens, first),
    add(image, places),
    image,
  );
  tokens = norm(add(tokens, last), 'mask_decoder.transformer.layer_norm_final_attn');
  const tokenAt = (place: number): string => graph.slice(tokens, 1, { from: place, to: place + 1 });

  const once = norm(
    add(enlarged(image, 'mask_decoder.upscale_conv1', LEVELS.middle[2]), middle),
    'mask_decoder.upscale_layer_norm',
  );
  const twice = add(enlarged(op('fused.Gelu', [once]), 'mask_decoder.upscale_conv2', LEVELS.fine[2]), fine);
  const filters = range(PROPOSALS).map((place) =>
    feed(tokenAt(2 + place), `mask_decoder.output_hypernetworks_mlps.${place}`),
  );
  const products = op('MatMul', [
    op('fused.Gelu', [twice]),
    graph.transpose(op('Concat', filters, { axis: 1 }), [0, 2, 1]),
  ]);
  const scores = graph.transpose(
    graph.reshape(products, [TOKENS, TOKENS, 2, 2, 2, 2, -1]),
    [6, 1, 3, 5, 0, 2, 4],
  );
  return graph.encode([
    // Column by column, as a mask is coded.
    { name: 'scores', shape: [PROPOSALS, SCORES ** 2], value: graph.reshape(scores, [PROPOSALS, -1]) },
    {
      name: 'quality',
      shape: [1, 1, PROPOSALS],
      value: feed(tokenAt(1), 'mask_decoder.iou_prediction_head'),
    },
  ]);
}
