// Times the back end that LABELPICK_BACKEND names.
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { describeDevice, findNvidiaGpu } from '../../src/main/compute/backend/device';
import { gpuEvents } from '../../src/main/compute/backend/gpu-events';
import { startBackend } from '../../src/main/compute/backend/start';
import { sliceRows } from '../../src/main/compute/matrix';
import { evaluate, withTensors } from '../../src/main/compute/tensors';
import { takeExamples } from '../../src/main/learning/examples/examples';
import { pick, selectionOf } from '../../test/support/selections';
import { timed } from '../speed/report';
import { madeFeatures } from '../support/made-features';
import { answer, answerWith, TINY, type Timing } from './outcome';

const { side, labeled, pool, budget, subsets } = TINY
  ? { side: 128, labeled: 60, pool: 200, budget: 10, subsets: 100 }
  : { side: 2048, labeled: 600, pool: 50_000, budget: 1000, subsets: 4000 };
const PRODUCTS = 5;

gpuEvents.on('failed', (problem) => answer({ problem }));
answerWith(async () => {
  const backend = await startBackend();
  const { device } = describeDevice(backend, await findNvidiaGpu());
  if (process.env.TIMED_DEVICES?.includes(JSON.stringify(device)))
    return { problem: `It is ${device} again.` };
  if (backend.adapter?.software && !TINY) return { problem: 'Its only adapter is emulated.' };
  return { device, timings: [await timeProduct(), ...(await timeStrategies())] };
});

function timeProduct(): Promise<Timing> {
  return withTensors(
    () => tf.ones([side, side]),
    async (square) => {
      const multiply = () => evaluate(() => tf.matMul(square, square));
      await multiply();
      const [total] = await timed(async () => {
        for (let round = 0; round < PRODUCTS; round++) await multiply();
      });
      const seconds = total / PRODUCTS;
      return {
        work: `a ${side}² product, read back`,
        seconds,
        note: `${((2 * side ** 3) / seconds / 1e9).toFixed(1)} GFLOPS`,
      };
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
    });
  }
  return timings;
}
