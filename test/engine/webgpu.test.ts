import { once } from 'node:events';
import * as tf from '@tensorflow/tfjs';
import '@tensorflow/tfjs-backend-wasm';
import { intersection } from 'd3-array';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { gpuEvents } from '../../src/main/compute/backend/gpu-events';
import { startBackend } from '../../src/main/compute/backend/start';
import { backEndResults, expectAgreement } from '../support/agreement';
import { labelpick } from '../support/cli';
import { startEngine } from '../support/engine';
import { newFolder, writeDataset } from '../support/files';
import { clouds } from '../support/numbers';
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
