// A mask from a box or from clicks. It runs in this process, on all the cores of the CPU.
import { availableParallelism } from 'node:os';
import { greatest, range, sum } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { cornersOf, type Point } from '../../domain/labels/box';
import type { Mask, MaskSize, Prompt } from '../../domain/labels/mask';
import { addEdge, maskOf, type Edges } from '../../domain/labels/run-lengths';
import type { Pixels } from '../../images/pixels';
import { LEVELS, POINT_KINDS, PROPOSALS } from './decoder-graph';
import { requireSam, samFiles } from './install';
import { SAM_SIDE, SCORES } from './layers';

/** What the encoder makes of an image. */
export type Embedding = Float32Array;

/** A mask is steady if moving its threshold by `within` leaves this share of it. */
const STEADY = { within: 0.05, share: 0.98 };

function load(file: string): Promise<InferenceSession> {
  requireSam();
  return InferenceSession.create(file, {
    logSeverityLevel: 3,
    intraOpNumThreads: availableParallelism(),
    // The encoder and the decoder run side by side, and neither may hold a core while it waits.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
}

/** It takes RGB pixels of at most `SAM_SIDE` a side. */
export async function loadEncoder() {
  const session = await load(samFiles().encoder);
  return {
    async encode({ data, width, height }: Pixels): Promise<Embedding> {
      const image = new Tensor('uint8', data, [1, height, width, 3]);
      return (await session.run({ image })).embedding.data as Float32Array;
    },
    release: () => session.release(),
  };
}

export type Decoder = (embedding: Embedding, prompt: Prompt, size: MaskSize) => Promise<Mask>;

export async function loadDecoder(): Promise<Decoder> {
  const session = await load(samFiles().decoder);
  return async (embedding, prompt, size) => {
    let end = 0;
    const levels = Object.entries(LEVELS).map(([name, shape]): [string, Tensor] => [
      name,
      new Tensor(embedding.subarray(end, (end += shape[1] * shape[2])), shape),
    ]);
    const { scores, quality } = await session.run({ ...Object.fromEntries(levels), ...pointsOf(prompt) });
    const proposals = range(PROPOSALS).map((place) =>
      (scores.data as Float32Array).subarray(place * SCORES ** 2, (place + 1) * SCORES ** 2),
    );
    const isClear = (prompt.box !== undefined || prompt.clicks.length > 1) && isSteady(proposals[0]);
    const best = greatest(range(1, PROPOSALS), (place) => Number(quality.data[place])) ?? 0;
    return maskOf(positiveIn(proposals[isClear ? 0 : best], size), size);
  };
}

function pointsOf({ box, clicks }: Prompt): Record<'points' | 'kinds', Tensor> {
  const corners = box && cornersOf(box);
  const points: (readonly [Point, (typeof POINT_KINDS)[number]])[] = [
    ...clicks.map(({ at, isInside }) => [at, isInside ? 'inside' : 'outside'] as const),
    ...(corners
      ? ([
          [corners[0], 'firstCorner'],
          [corners[2], 'lastCorner'],
        ] as const)
      : []),
    [[0, 0], 'none'],
  ];
  const tensorOf = (rows: number[][]): Tensor =>
    new Tensor(Float32Array.from(rows.flat()), [1, rows.length, rows[0].length]);
  return {
    points: tensorOf(points.map(([at]) => at.map((share) => share + 0.5 / SAM_SIDE))),
    kinds: tensorOf(points.map(([, kind]) => POINT_KINDS.map((one) => Number(one === kind)))),
  };
}

function isSteady(scores: Float32Array): boolean {
  const above = (threshold: number): number => sum(scores, (score) => Number(score > threshold));
  return above(STEADY.within) >= STEADY.share * above(-STEADY.within);
}

/** Where the scores are above 0 when they are stretched to a size. Only the crossings are worked out, and no pixel. */
function positiveIn(scores: Float32Array, [height, width]: MaskSize): Edges {
  const edges: Edges = [];
  for (let column = 0; column < width; column++) {
    const place = Math.min(SCORES - 1, Math.max(0, ((column + 0.5) * SCORES) / width - 0.5));
    const [left, right, share] = [Math.floor(place) * SCORES, Math.ceil(place) * SCORES, place % 1];
    let above = 0;
    for (let row = 0; row < SCORES; row++) {
      const score = scores[left + row] * (1 - share) + scores[right + row] * share;
      if (score > 0 !== above > 0) {
        const crossing = row > 0 ? row - 0.5 + above / (above - score) : 0;
        addEdge(edges, column * height + Math.max(0, Math.ceil((crossing * height) / SCORES - 0.5)));
      }
      above = score;
    }
    if (above > 0) addEdge(edges, (column + 1) * height);
  }
  return edges;
}
