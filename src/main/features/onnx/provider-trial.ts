import { max, range } from 'd3-array';
import { createWork } from '../../common/control/work';
import { firstLine, messageOf } from '../../common/messages/errors';
import { modelEnvironment } from '../../compute/backend/environment';
import { dot, perRow, rowOf, squaredDistance, type Matrix } from '../../compute/matrix';
import { between, seeded } from '../../compute/random';
import type { Pixels, PixelShape } from '../../images/pixels';
import { Worker } from '../../worker/worker';
import type { ModelRequest, ModelSpec } from './model-spec';
import { paceFor } from './pace';
import type { Measurement, Trial } from './provider-choice';
import { describing } from './routines';

const IMAGES = 8;
/** For a provider to load the model and run it twice. A driver can hang. */
const PATIENCE_MS = 90_000;

/** Times the CPU and then each of `providers` on made-up pictures, and compares what they give. */
export async function runTrial(spec: ModelSpec, shape: PixelShape, providers: string[]): Promise<Trial> {
  const images = range(IMAGES).map((image) => madePicture(shape, image));
  const cpu = await timeProvider({ spec, provider: 'cpu', images });
  // The CPU runs our own graph in int8, which strays further than a right provider does.
  const exact =
    (spec.recipe ?? spec.grid)
      ? await withProcesses(1, async ([worker]) => {
          const request = { spec, provider: 'cpu', precision: 'float32', images } as const;
          return (await worker.run(describing, request, createWork())).features;
        })
      : cpu.features;

  const others: Measurement[] = [];
  for (const provider of providers) {
    const deadline = AbortSignal.timeout(PATIENCE_MS);
    try {
      const { imagesPerSecond, features } = await timeProvider({ spec, provider, images }, deadline);
      others.push({ provider, imagesPerSecond, error: largestError(features, exact) });
    } catch (error) {
      others.push({ provider, failure: deadline.aborted ? 'it took too long' : firstLine(messageOf(error)) });
    }
  }
  return { time: Date.now(), cpuImagesPerSecond: cpu.imagesPerSecond, others };
}

/** The largest distance of a row from the exact one, as a share of that one's length. */
export function largestError(features: Matrix, exact: Matrix): number {
  const errors = perRow(exact, (row, image) =>
    Math.sqrt(squaredDistance(row, rowOf(features, image)) / (dot(row, row) || 1)),
  );
  return max(errors) ?? 0;
}

/** In as many processes as real work would have. Their first batch loads the model, and is not timed. */
function timeProvider(
  request: ModelRequest,
  signal?: AbortSignal,
): Promise<{ imagesPerSecond: number; features: Matrix }> {
  return withProcesses(paceFor(request.provider).inFlight, async (workers) => {
    const runAll = () =>
      Promise.all(workers.map((worker) => worker.run(describing, request, createWork(undefined, signal))));
    await runAll();
    const started = performance.now();
    const [{ features }] = await runAll();
    return { imagesPerSecond: (1000 * IMAGES * workers.length) / (performance.now() - started), features };
  });
}

async function withProcesses<Result>(
  count: number,
  use: (workers: Worker[]) => Promise<Result>,
): Promise<Result> {
  const workers = range(count).map(() => new Worker('model', modelEnvironment()));
  try {
    return await use(workers);
  } finally {
    await Promise.all(workers.map((worker) => worker.kill()));
  }
}

/** Waves with grain. No two patches are alike, since a provider may break a tie between tokens in its own way. */
function madePicture(shape: PixelShape, image: number): Pixels {
  const { width, height, channels } = shape;
  const random = seeded(image, 'trial');
  const waves = range(channels).map(() => range(3).map(() => between(-20, 20, random)));
  const data = new Uint8Array(width * height * channels).map((_, i) => {
    const [[across, down, bend], pixel] = [waves[i % channels], Math.floor(i / channels)];
    const [x, y] = [(pixel % width) / width, pixel / width / height];
    return 128 + 100 * Math.sin(across * x + down * y + bend * x * y) + between(-25, 25, random);
  });
  return { ...shape, data };
}
