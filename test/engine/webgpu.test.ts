import { once } from 'node:events';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { intersection, range } from 'd3-array';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { gpuEvents } from '../../src/main/compute/backend/gpu-events';
import { startBackend } from '../../src/main/compute/backend/start';
import { normals, seeded } from '../../src/main/compute/random';
import { evaluate } from '../../src/main/compute/tensors';
import { backEndResults, expectAgreement } from '../support/agreement';
import { labelpick } from '../support/cli';
import { startEngine } from '../support/engine';
import { newFolder, writeDataset } from '../support/files';
import { clouds, largestDifference } from '../support/numbers';
import { pick, selectionOf } from '../support/selections';
import { useSoftwareGpu } from '../support/software-gpu';

const { api, run, engine } = startEngine();

beforeEach(async ({ skip }) => {
  await useSoftwareGpu(skip);
  vi.stubEnv('LABELPICK_BACKEND', 'webgpu');
});
afterEach(() => vi.unstubAllEnvs());

async function onBoth(compute) {
  await startBackend();
  const results = [];
  for (const name of ['wasm', 'webgpu']) {
    expect(await tf.setBackend(name)).toBe(true);
    results.push(await compute());
  }
  return results;
}

test('an emulated adapter is used only when asked for, and is not called a GPU', () => {
  const doctor = (LABELPICK_BACKEND) =>
    JSON.parse(labelpick(['doctor', '--json'], { LABELPICK_BACKEND }).stdout);
  expect(doctor('webgpu')).toMatchObject({ backend: 'webgpu', gpu: false, device: 'CPU · emulated WebGPU' });
  expect(doctor('').backend).not.toBe('webgpu');
  expect(labelpick(['doctor'], { VK_ICD_FILENAMES: 'none' }).stderr).toContain('WebGPU finds no GPU');
});

test('proxies, components and the utility model agree with the CPU', async () => {
  expectAgreement(...(await onBoth(backEndResults)));
});

test.each(['auto', 'facility', 'badge', 'glister', 'kcenter'])(
  '%s picks what it does on the CPU',
  async (name) => {
    const selection = selectionOf(clouds(400, 10, 3, 2).features, clouds(45, 10, 3, 1), {
      budget: { items: 20 },
      blockSize: 128,
    });
    expect(intersection(...(await onBoth(() => pick(name, selection)))).size).toBeGreaterThanOrEqual(18);
  },
);

test('a product with a long inner dimension is the same each time, with no atomic sums', async () => {
  const values = normals(16 * 2048, 1, seeded(0));
  const multiply = async () =>
    (await evaluate(() => tf.matMul(tf.tensor2d(values, [16, 2048]), tf.tensor2d(values, [2048, 16])))).data;
  const [onCpu, first] = await onBoth(multiply);
  expect(largestDifference(onCpu, first)).toBeLessThan(1e-3);
  for (let round = 0; round < 3; round++) expect(await multiply()).toEqual(first);
  // An emulated adapter with few cores may keep to one order by chance. These are all the programs so far.
  const programs = Object.keys(tf.backend().pipelineCache).join();
  expect(programs).toMatch(/matMulPacked/);
  expect(programs).not.toMatch(/splitK|scatter|segmentSum|bincount/i);
});

test('buffers of sizes that do not come again are freed, and the latest are used again', async () => {
  const { buffers } = await startBackend();
  await tf.setBackend('webgpu');
  const { mostIdleBytes } = buffers;
  onTestFinished(() => void Object.assign(buffers, { mostIdleBytes }));
  buffers.mostIdleBytes = 100_000;
  const made = vi.spyOn(tf.backend().device, 'createBuffer');
  const negated = async (length) => (await evaluate(() => tf.neg(tf.tensor1d(range(length))))).data.at(-1);

  for (const length of range(4000, 4020)) expect(await negated(length)).toBe(1 - length);
  const { numBytesAllocatedInGPU, numBytesInGPU } = tf.memory();
  expect(numBytesAllocatedInGPU - numBytesInGPU).toBeLessThanOrEqual(100_000);
  const reading = () => made.mock.results.filter(({ value }) => value.usage & GPUBufferUsage.MAP_READ);
  made.mockClear();
  expect([await negated(4019), reading().length]).toEqual([-4018, 0]);
  expect([await negated(4001), reading().length]).toEqual([-4000, 1]);
  made.mockRestore();
});

test('a buffer that the GPU cannot hold is heard of, though nothing throws', async () => {
  await onBoth(() => {});
  const failure = once(gpuEvents, 'failed');
  const { device } = tf.backend();
  device.createBuffer({ size: 2 * device.limits.maxBufferSize, usage: GPUBufferUsage.STORAGE });
  expect(await failure).toEqual([expect.stringMatching(/size/i)]);
});

test('a job whose GPU dies goes on with the CPU, and says so', async () => {
  const inputs = await writeDataset(newFolder(), { pool: 40, labeled: 40 });
  await run(api.add(inputs));
  const notices = [];
  const [{ process: onGpu }] = engine.workers.all;
  const draft = await finish(api.select({ project: inputs.project, budget: 5 }), ({ stage, notice }) => {
    if (notice) notices.push(notice);
    if (stage === 'Judging image quality') onGpu.kill('SIGKILL');
  });
  expect(draft).toMatchObject({ budget: 5, horizon: 40 });
  expect(notices).toEqual([expect.stringContaining('The GPU failed, so the work goes on with the CPU')]);
  expect((await run(api.device())).backend).not.toBe('webgpu');
});
