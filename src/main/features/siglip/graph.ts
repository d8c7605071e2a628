/* SigLIP (Zhai et al. 2023), ViT-B/16, as two ONNX graphs over the weights that its makers publish. */

import { GraphBuilder } from '../../compute/graph-builder';
import { safetensorsIn } from '../onnx/safetensors';

export const SIGLIP_SIDE = 224;
export const SIGLIP_TOKENS = 64;
const WIDTH = 768;
const HEADS = 12;
const LAYERS = 12;
const PATCH = 16;

export type Tower = 'vision' | 'text';

/** From normalised images, [batch, 3, side, side], or from the numbers of tokens, [batch, tokens], to a direction each. */
export function siglipGraph(weightsFile: Buffer, tower: Tower): Uint8Array {
  const graph = new GraphBuilder();
  const all = safetensorsIn(weightsFile);
  const tensor = (name: string): Float32Array => all(`${tower}_model.${name}`);
  const { op } = graph;

  const norm = (value: string, name: string): string =>
    graph.layerNorm(value, tensor(`${name}.weight`), tensor(`${name}.bias`));
  // In eight bits, the few very large values of its perceptrons would blur the rest.
  const linear = (value: string, name: string): string =>
    graph.linear(value, tensor(`${name}.weight`), tensor(`${name}.bias`), 'float32');
  const attend = (inputs: string[]): string => op('fused.MultiHeadAttention', inputs, { num_heads: HEADS });
  const perceptron = (value: string, name: string): string =>
    linear(op('fused.FastGelu', [linear(value, `${name}.fc1`)]), `${name}.fc2`);

  function encode(embedded: string): string {
    const positions = tensor('embeddings.position_embedding.weight');
    let tokens = op('Add', [embedded, graph.floats(positions, [positions.length / WIDTH, WIDTH])]);
    for (let layer = 0; layer < LAYERS; layer++) {
      const name = `encoder.layers.${layer}`;
      const normed = norm(tokens, `${name}.layer_norm1`);
      const attended = attend(
        ['q', 'k', 'v'].map((part) => linear(normed, `${name}.self_attn.${part}_proj`)),
      );
      tokens = op('Add', [tokens, linear(attended, `${name}.self_attn.out_proj`)]);
      tokens = op('Add', [tokens, perceptron(norm(tokens, `${name}.layer_norm2`), `${name}.mlp`)]);
    }
    return tokens;
  }

  /** Its last token stands for a text. */
  function ofText(): string {
    const numbers = graph.asIntegers(graph.input({ name: 'tokens', shape: ['batch', SIGLIP_TOKENS] }));
    const words = tensor('embeddings.token_embedding.weight');
    const tokens = encode(op('Gather', [graph.floats(words, [words.length / WIDTH, WIDTH]), numbers]));
    return linear(norm(graph.slice(tokens, 1, { from: -1 }), 'final_layer_norm'), 'head');
  }

  /** One learned token attends to an image's patches, and stands for it. */
  function ofImage(): string {
    const images = graph.input({ name: 'images', shape: ['batch', 3, SIGLIP_SIDE, SIGLIP_SIDE] });
    const filters = graph.floats(tensor('embeddings.patch_embedding.weight'), [WIDTH, 3, PATCH, PATCH]);
    const patches = op('Conv', [images, filters, graph.floats(tensor('embeddings.patch_embedding.bias'))], {
      strides: [PATCH, PATCH],
    });
    const tokens = norm(
      encode(graph.transpose(graph.reshape(patches, [0, WIDTH, -1]), [0, 2, 1])),
      'post_layernorm',
    );
    // Adding it to a token of zeros gives one for each image.
    const probe = op('Add', [
      op('Mul', [graph.slice(tokens, 1, { to: 1 }), 0]),
      graph.floats(tensor('head.probe')),
    ]);
    const [weights, biases] = [
      tensor('head.attention.in_proj_weight'),
      tensor('head.attention.in_proj_bias'),
    ];
    const third = (values: Float32Array, part: number): Float32Array =>
      values.slice((part * values.length) / 3, ((part + 1) * values.length) / 3);
    const inputs = [probe, tokens, tokens].map((value, part) =>
      graph.linear(value, third(weights, part), third(biases, part), 'float32'),
    );
    const pooled = linear(attend(inputs), 'head.attention.out_proj');
    return op('Add', [pooled, perceptron(norm(pooled, 'head.layernorm'), 'head.mlp')]);
  }

  const row = graph.reshape(tower === 'text' ? ofText() : ofImage(), [0, WIDTH]);
  const value = op('Div', [row, op('ReduceL2', [row], { axes: [1] })]);
  return graph.encode([{ name: 'features', shape: ['batch', WIDTH], value }]);
}
