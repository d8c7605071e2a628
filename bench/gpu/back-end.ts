// Times the back end that LABELPICK_BACKEND names.
import { isDeepStrictEqual } from 'node:util';
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { describeDevice, findNvidiaGpu } from '../../src/main/compute/backend/device';
import { gpuEvents } from '../../src/main/compute/backend/gpu-events';
import { startBackend } from '../../src/main/compute/backend/start';
import { sliceRows } from '../../src/main/compute/matrix';
import { normals, seeded } from '../../src/main/compute/random';
import { crossProduct, evaluate, withTensors } from '../../src/main/compute/tensors';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { pick, selectionOf } from '../../test/support/selections';
import { timed } from '../speed/report';
import { madeFeatures } from '../support/made-features';
import { answer, answerWith, TINY, type Timing } from './outcome';

const { side, labeled, pool, budget, subsets } = TINY
  ? { side: 128, labeled: 60, pool: 200, budget: 10, subsets: 100 }
  : { side: 2048, labeled: 600, pool: 50_000, budget: 1000, subsets: 4000 };
const PRODUCTS = 5;
/** A product of this shape is the kind that a GPU may split up, and add in any order. */
const TALL = { rows: 4096, columns: 32 };

gpuEvents.on('failed', (problem) => answer({ problem }));
answerWith(async () => {
  const backend = await startBackend();
  const { device } = describeDevice(backend, await findNvidiaGpu());
  if (process.env.TIMED_DEVICES?.includes(JSON.stringify(device)))
    return { problem: `It is ${device} again.` };
  if (backend.adapter?.software && !TINY) return { problem: 'Its only adapter is emulated.' };
  const timings = [await timeProduct(), await timeTallProduct(), ...(await timeStrategies())];
  return { device, timings, peakBytes: backend.buffers?.peakBytes };
});

function randomTensor(rows: number, columns: number): tf.Tensor2D {
  return tf.tensor2d(normals(rows * columns, 1, seeded(0)), [rows, columns]);
}

function timeProduct(): Promise<Timing> {
  return withTensors(
    () => randomTensor(side, side),
    async (square) => {
      const multiply = () => evaluate(() => tf.matMul(square, square));
      const first = await multiply();
      const [total] = await timed(async () => {
        for (let round = 0; round < PRODUCTS; round++) await multiply();
      });
      const seconds = total / PRODUCTS;
      return {
        work: `a ${side}² product, read back`,
        seconds,
        note: `${((2 * side ** 3) / seconds / 1e9).toFixed(1)} GFLOPS`,
        repeats: isDeepStrictEqual(first, await multiply()),
      };
    },
  );
}

function timeTallProduct(): Promise<Timing> {
  return withTensors(
    () => randomTensor(TALL.rows, TALL.columns),
    async (tall) => {
      const multiply = () => evaluate(() => crossProduct(tall, tall));
      const first = await multiply();
      const [seconds, second] = await timed(multiply);
      const work = `the cross product of ${TALL.rows} × ${TALL.columns}, read back`;
      return { work, seconds, note: '', repeats: isDeepStrictEqual(first, second) };
    },
  );
}

async function timeStrategies(): Promise<Timing[]> {
  const made = madeFeatures(labeled + pool, 0);
  const selection = selectionOf(sliceRows(made.features, labeled, pool), takeExamples(made, range(labeled)), {
    budget: { items: budget },
  });
  const timings: Timing[] = [];
  for (const [name, options] of Object.entries({ auto: {}, facility: {}, dulo: { subsets } })) {
    const [seconds, batch] = await timed(() => pick(name, selection, { options }));
    timings.push({
      work: `${name}, ${budget.toLocaleString('en')} of ${pool.toLocaleString('en')} × 384`,
      seconds,
      batch,
      repeats: isDeepStrictEqual(batch, await pick(name, selection, { options })),
    });
  }
  return timings;
}
