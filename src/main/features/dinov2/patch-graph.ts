import { GraphBuilder, type Precision } from '../../compute/graph-builder';
import { PATCH_SIDE, patchCount, pixelsOf, TOKEN_WIDTH, type PatchGrid } from '../../compute/patch-tokens';
import { dinov2Steps, LAYERS } from './graph';

/** From 0. The early ones know where an edge is, and the last what lies on each side of it. */
const TAKEN_LAYERS = [3, 7, 11];
/** So many levels of a byte make one standard deviation of a token's numbers. */
const LEVELS = 20;

/** From one normalised image to one row with all its tokens. */
export function patchGraph(weightsFile: Buffer, grid: PatchGrid, precision: Precision): Uint8Array {
  const [graph, { width, height }] = [new GraphBuilder(), pixelsOf(grid)];
  const image = graph.input({ name: 'images', shape: [1, 3, height, width] });
  const value = graph.reshape(addPatchTokens(graph, image, weightsFile, grid, precision), [1, -1]);
  return graph.encode([{ name: 'features', shape: [1, patchCount(grid) * TOKEN_WIDTH], value }]);
}

/** Gives [patches, TOKEN_WIDTH], as whole numbers that fit a byte. */
export function addPatchTokens(
  graph: GraphBuilder,
  image: string,
  weightsFile: Buffer,
  grid: PatchGrid,
  precision: Precision,
): string {
  const [{ op }, { across, down }] = [graph, grid];
  const { width, embed, attend, mix } = dinov2Steps(graph, weightsFile, precision);
  const [rows, columns] = [grid.rows / down, grid.columns / across];
  const tile = [rows * PATCH_SIDE, columns * PATCH_SIDE];
  const tiles = graph.transpose(graph.reshape(image, [3, down, tile[0], across, tile[1]]), [1, 3, 0, 2, 4]);

  const tokens = embed(graph.reshape(tiles, [-1, 3, ...tile]), rows, columns);
  const taken: string[] = [];
  for (let layer = 0; layer < LAYERS; layer++) {
    tokens.values = mix(attend(tokens, layer), layer);
    if (TAKEN_LAYERS.includes(layer))
      taken.push(
        graph.layerNorm(tokens.values, new Float32Array(width).fill(LEVELS), new Float32Array(width)),
      );
  }
  const patches = graph.slice(op('Concat', taken, { axis: 2 }), 1, { from: 1 });
  const joined = graph.transpose(graph.reshape(patches, [down, across, rows, -1]), [0, 2, 1, 3]);
  return op('Clip', [op('Round', [graph.reshape(joined, [-1, TOKEN_WIDTH])]), -127, 127]);
}
