// DINOv2 (Oquab et al. 2023), ViT-S/14, as an ONNX graph over the weights that its makers publish.
import { GraphBuilder } from '../onnx/graph-builder';
import { safetensorsIn } from './safetensors';

const WIDTH = 384;
const HEADS = 6;
const LAYERS = 12;
const PATCH = 14;
/** The position embeddings were learned for this many patches a side. */
const TRAINED_GRID = 37;

/** From normalised images, [batch, 3, side, side], to their class tokens. */
export function dinov2Graph(weightsFile: Buffer, side: number): Uint8Array {
  const tensor = safetensorsIn(weightsFile);
  const graph = new GraphBuilder();
  const op = graph.op.bind(graph);
  const reshape = (value: string, shape: number[]): string => op('Reshape', [value, graph.integers(shape)]);
  const firstToken = (tokens: string): string =>
    op('Slice', [tokens, ...[0, 1, 1].map((bound) => graph.integers([bound]))]);
  const norm = (value: string, name: string): string =>
    op(
      'LayerNormalization',
      [value, graph.floats(tensor(`${name}.weight`)), graph.floats(tensor(`${name}.bias`))],
      { epsilon: { float: 1e-6 } },
    );

  /** A layer scale that follows is folded into the weights. */
  function linear(value: string, name: string, scaleName?: string): string {
    const [weights, bias] = [tensor(`${name}.weight`), tensor(`${name}.bias`)];
    const scales = scaleName ? tensor(`${scaleName}.lambda1`) : bias.map(() => 1);
    const [inputs, outputs] = [weights.length / bias.length, bias.length];
    const transposed = new Float32Array(weights.length);
    for (let row = 0; row < outputs; row++) {
      for (let i = 0; i < inputs; i++)
        transposed[i * outputs + row] = weights[row * inputs + i] * scales[row];
    }
    const product = op('MatMul', [value, graph.floats(transposed, [inputs, outputs])]);
    return op('Add', [product, graph.floats(bias.map((offset, row) => offset * scales[row]))]);
  }

  function embed(images: string): string {
    const projection = 'embeddings.patch_embeddings.projection';
    const filters = graph.floats(tensor(`${projection}.weight`), [WIDTH, 3, PATCH, PATCH]);
    const patches = op('Conv', [images, filters, graph.floats(tensor(`${projection}.bias`))], {
      strides: [PATCH, PATCH],
    });

    const positions = tensor('embeddings.position_embeddings');
    const learned = op(
      'Transpose',
      [graph.floats(positions.subarray(WIDTH), [1, TRAINED_GRID, TRAINED_GRID, WIDTH])],
      { perm: [0, 3, 1, 2] },
    );
    const placed = op('Add', [
      patches,
      op('Resize', [learned, '', '', graph.integers([1, WIDTH, side / PATCH, side / PATCH])], {
        mode: 'cubic',
      }),
    ]);
    const tokens = op('Transpose', [reshape(placed, [0, WIDTH, -1])], { perm: [0, 2, 1] });

    // The class token is added to a token of zeros, which spares repeating it for each image.
    const lead = new Float32Array(((side / PATCH) ** 2 + 1) * WIDTH);
    lead.set(tensor('embeddings.cls_token').map((value, i) => value + positions[i]));
    return op('Add', [
      op('Pad', [tokens, graph.integers([0, 1, 0, 0, 0, 0])]),
      graph.floats(lead, [lead.length / WIDTH, WIDTH]),
    ]);
  }

  let tokens = embed(graph.input('images', ['batch', 3, side, side]));
  for (let layer = 0; layer < LAYERS; layer++) {
    const name = `encoder.layer.${layer}`;
    // Of the last layer, only the class token is wanted.
    const wanted = (all: string): string => (layer === LAYERS - 1 ? firstToken(all) : all);
    const normed = norm(tokens, `${name}.norm1`);
    const [keys, values] = ['key', 'value'].map((part) =>
      linear(normed, `${name}.attention.attention.${part}`),
    );
    const queries = linear(wanted(normed), `${name}.attention.attention.query`);
    const attended = op('fused.MultiHeadAttention', [queries, keys, values], { num_heads: HEADS });
    tokens = op('Add', [
      wanted(tokens),
      linear(attended, `${name}.attention.output.dense`, `${name}.layer_scale1`),
    ]);
    const hidden = op('fused.Gelu', [linear(norm(tokens, `${name}.norm2`), `${name}.mlp.fc1`)]);
    tokens = op('Add', [tokens, linear(hidden, `${name}.mlp.fc2`, `${name}.layer_scale2`)]);
  }
  return graph.encode(reshape(norm(tokens, 'layernorm'), [-1, WIDTH]), ['batch', WIDTH]);
}
