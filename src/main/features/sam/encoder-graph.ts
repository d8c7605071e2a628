// The image encoder of SAM 2.1 tiny (Ravi et al. 2024), a Hiera, over the weights that its makers publish.
import { range } from 'd3-array';
import { GraphBuilder, type Precision } from '../../compute/graph-builder';
import { IMAGENET } from '../model-extractors';
import { layersOf, SAM_SIDE, SCORES, TOKENS, type Weights } from './layers';

/** Each has half the side of the last, and twice its width and heads. */
const STAGES = [
  { blocks: 1, window: 8 },
  { blocks: 2, window: 4 },
  { blocks: 7, window: 14 },
  { blocks: 2, window: 7 },
];
const FIRST_WIDTH = 96;
/** These attend to the whole image. */
const GLOBAL_BLOCKS = [5, 7, 9];
const BACKBONE = 'vision_encoder.backbone';

/** From RGB bytes to the decoder's three inputs, one after another. */
export function encoderGraph(tensor: Weights, precision: Precision): Uint8Array {
  const graph = new GraphBuilder();
  const [{ op }, { linear, norm, add }] = [graph, layersOf(graph, tensor, precision)];
  const channelsFirst = (maps: string): string => graph.transpose(maps, [0, 3, 1, 2]);
  const channelsLast = (maps: string): string => graph.transpose(maps, [0, 2, 3, 1]);
  /** Each square of `size` becomes a map of its own. It is its own inverse, with the count of squares for `size`. */
  const regrouped = (maps: string, shape: number[]): string =>
    graph.transpose(graph.reshape(maps, shape), [0, 2, 1, 3]);

  function embed(image: string): string {
    const [mean, deviation] = [IMAGENET.mean, IMAGENET.deviation].map((values) =>
      graph.floats(Float32Array.from(values, (value) => 255 * value)),
    );
    const given = channelsFirst(op('Div', [op('Sub', [graph.asFloats(image), mean]), deviation]));
    const square = graph.integers([1, 3, SAM_SIDE, SAM_SIDE]);
    // As its makers enlarge an image. sharp's way moves the edges of small objects.
    const normalised = op('Resize', [given, '', '', square], { mode: 'linear' });
    const learned = (name: string, side: number, shape = [1, FIRST_WIDTH]): string =>
      graph.floats(tensor(`${BACKBONE}.${name}`), [...shape, side, side]);
    const filters = learned('patch_embed.projection.weight', 7, [FIRST_WIDTH, 3]);
    const biases = graph.floats(tensor(`${BACKBONE}.patch_embed.projection.bias`));
    const whole = graph.integers([1, FIRST_WIDTH, SCORES, SCORES]);
    const positions = add(
      op('Resize', [learned('pos_embed', 7), '', '', whole], { mode: 'cubic' }),
      op('Tile', [learned('pos_embed_window', 8), graph.integers([1, 1, SCORES / 8, SCORES / 8])]),
    );
    const patches = op('Conv', [normalised, filters, biases], { strides: [4, 4], pads: [3, 3, 3, 3] });
    return channelsLast(add(patches, positions));
  }

  /** The greatest of each two by two, of maps that are `side` wide. */
  function pooled(maps: string, side: number, width: number): string {
    const pairs = graph.reshape(maps, [-1, 2, side / 2, 2 * width]);
    const rows = op(
      'Max',
      range(2).map((half) => graph.slice(pairs, 1, { from: half, to: half + 1 })),
    );
    return op('Max', [graph.slice(rows, 3, { to: width }), graph.slice(rows, 3, { from: width })]);
  }

  /** Within windows. `side` is that of the maps that it takes, and with `shrinks` it gives half of that. */
  function attend(
    maps: string,
    name: string,
    sizes: Record<'side' | 'window' | 'width', number>,
    shrinks: boolean,
  ): string {
    const { side, window, width } = sizes;
    const count = Math.ceil(side / window);
    const spare = count * window - side;
    const padded = spare > 0 ? op('Pad', [maps, graph.integers([0, 0, 0, 0, 0, spare, spare, 0])]) : maps;
    const windows = graph.reshape(regrouped(padded, [count, window, count, -1]), [
      count ** 2,
      window ** 2,
      -1,
    ]);
    const [weights, biases] = [tensor(`${name}.qkv.weight`), tensor(`${name}.qkv.bias`)];
    const third = (all: Float32Array, part: number) =>
      all.slice((part * all.length) / 3, ((part + 1) * all.length) / 3);
    const [queries, keys, values] = range(3).map((part) =>
      graph.linear(windows, third(weights, part), third(biases, part), precision),
    );
    const asked = shrinks ? graph.reshape(pooled(queries, window, width), [count ** 2, -1, width]) : queries;
    const attended = op('fused.MultiHeadAttention', [asked, keys, values], {
      num_heads: width / FIRST_WIDTH,
    });
    const [own, kept] = shrinks ? [window / 2, side / 2] : [window, side];
    const joined = graph.reshape(regrouped(attended, [count, count, own, -1]), [
      1,
      count * own,
      count * own,
      width,
    ]);
    const cut = spare > 0 ? graph.slice(graph.slice(joined, 1, { to: kept }), 2, { to: kept }) : joined;
    return linear(cut, `${name}.proj`);
  }

  let maps = embed(graph.input({ name: 'image', shape: [1, 'height', 'width', 3], element: 'uint8' }));
  let block = 0;
  const levels = STAGES.map(({ blocks }, stage) => {
    const [width, half] = [FIRST_WIDTH << stage, SCORES >> stage];
    for (const place of range(blocks)) {
      // A stage's first block still has the side and the windows of the stage before.
      const [name, shrinks] = [`${BACKBONE}.blocks.${block}`, stage > 0 && place === 0];
      const side = shrinks ? 2 * half : half;
      const window = GLOBAL_BLOCKS.includes(block++) ? side : STAGES[shrinks ? stage - 1 : stage].window;
      const normed = norm(maps, `${name}.layer_norm1`);
      if (shrinks)
        maps = graph.reshape(pooled(linear(normed, `${name}.proj`), side, width), [1, half, half, width]);
      maps = add(maps, attend(normed, `${name}.attn`, { side, window, width }, shrinks));
      const hidden = op('fused.Gelu', [linear(norm(maps, `${name}.layer_norm2`), `${name}.mlp.proj_in`)]);
      maps = add(maps, linear(hidden, `${name}.mlp.proj_out`));
    }
    return linear(maps, `vision_encoder.neck.convs.${STAGES.length - 1 - stage}`);
  });

  const doubled = op('Resize', [levels[3], '', graph.floats(Float32Array.of(1, 2, 2, 1))]);
  const constants = ['no_memory_embedding', 'prompt_encoder.no_mask_embed.weight'].map((name) =>
    graph.floats(tensor(name)),
  );
  // The finer levels are put in the order in which the decoder's enlargements come out.
  const fine = graph.reshape(linear(levels[0], 'mask_decoder.conv_s0'), [TOKENS, 2, 2, TOKENS, 2, -1]);
  const parts = [
    add(levels[2], doubled, ...constants),
    regrouped(linear(levels[1], 'mask_decoder.conv_s1'), [TOKENS, 2, TOKENS, -1]),
    graph.transpose(fine, [0, 3, 1, 4, 2, 5]),
  ];
  const value = op(
    'Concat',
    parts.map((part) => graph.reshape(part, [-1])),
    { axis: 0 },
  );
  return graph.encode([{ name: 'embedding', shape: ['values'], value }]);
}
