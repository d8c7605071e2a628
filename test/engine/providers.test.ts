import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import onnxProto from 'onnx-proto';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { GraphBuilder } from '../../src/main/compute/graph-builder';
import { fromRows } from '../../src/main/compute/matrix';
import { dinov2Graph } from '../../src/main/features/dinov2/graph';
import { RECIPES } from '../../src/main/features/dinov2/recipe';
import { IMAGENET } from '../../src/main/features/model-extractors';
import { chooseProviders, forgetTrials } from '../../src/main/features/onnx/provider-choice';
import { largestError, runTrial } from '../../src/main/features/onnx/provider-trial';
import { findGpuProviders, providersFor } from '../../src/main/features/onnx/providers';
import { rgbSquare } from '../../src/main/images/pixels';
import { Worker } from '../../src/main/worker/worker';
import { realWeights } from '../support/dinov2';
import { newFolder, write } from '../support/files';

beforeEach(() => void vi.stubEnv('LABELPICK_HOME', newFolder()));
afterEach(() => void vi.unstubAllEnvs());

const ran = (provider, imagesPerSecond, error = 1e-4) => ({ provider, imagesPerSecond, error });
const trialOf = (others, time = Date.now()) => vi.fn(async () => ({ time, cpuImagesPerSecond: 40, others }));
const FAILED = { provider: 'dml', failure: 'out of memory' };

function smallModel() {
  const [graph, shape] = [new GraphBuilder(), ['batch', 3, 8, 8]];
  const bytes = graph.encode([{ name: 'y', shape, value: graph.input({ name: 'x', shape }) }]);
  return { file: write(join(newFolder(), 'small.onnx'), bytes), ...IMAGENET };
}

test.each([
  [[ran('coreml', 12), ran('webgpu', 90)], ['webgpu', 'cpu'], /on webgpu .*coreml had 0.3 times/],
  [[ran('dml', 200), ran('webgpu', 300)], ['webgpu', 'dml', 'cpu'], /on webgpu .*dml had 5.0 times/],
  [[ran('dml', 900, 0.4), ran('webgpu', 90)], ['webgpu', 'cpu'], /dml gave other numbers/],
  [[FAILED, ran('webgpu', 39)], ['cpu'], /on cpu .*dml failed \(out of memory\)/],
])('of %j, those that are right and beat the CPU are used', async (others, providers, notice) => {
  const notify = vi.fn();
  expect(await chooseProviders('key', trialOf(others), notify)).toEqual(providers);
  expect(notify.mock.calls).toEqual([[expect.stringMatching(notice)]]);
});

test('a trial is remembered for its key, until it is forgotten or damaged', async () => {
  const [trial, notify] = [trialOf([ran('cuda', 900)], 0), vi.fn()];
  async function trialsAfter(key) {
    expect(await chooseProviders(key, trial, notify)).toEqual(['cuda', 'cpu']);
    return trial.mock.calls.length;
  }
  expect([await trialsAfter('a'), await trialsAfter('a'), await trialsAfter('b')]).toEqual([1, 1, 2]);
  write(join(process.env.LABELPICK_HOME, 'provider-trials', 'a.json'), '{"time":');
  expect([await trialsAfter('a'), await trialsAfter('a')]).toEqual([3, 3]);
  await forgetTrials();
  expect([await trialsAfter('b'), notify.mock.calls.length]).toEqual([4, 4]);
});

test.each([
  [1, ['cpu']],
  [25, ['dml', 'cpu']],
])('a provider that failed %i hours ago leaves %j', async (hours, providers) => {
  await chooseProviders('key', trialOf([FAILED], Date.now() - hours * 3600_000), () => {});
  expect(await chooseProviders('key', trialOf([ran('dml', 90)]), () => {})).toEqual(providers);
});

test('a provider is as wrong as its worst row', () => {
  const exact = fromRows([
    [3, 4],
    [0, 10],
  ]);
  expect(
    largestError(
      fromRows([
        [3, 5],
        [0, 11],
      ]),
      exact,
    ),
  ).toBeCloseTo(1 / 5);
  expect(
    largestError(
      fromRows([
        [0, 0],
        [0, 0],
      ]),
      exact,
    ),
  ).toBe(1);
});

test('a trial outlasts a provider that fails, and leaves no process', async () => {
  const before = Worker.living.size;
  const { others } = await runTrial(smallModel(), rgbSquare(8), ['qnn', 'cpu']);
  expect(others).toMatchObject([
    { provider: 'qnn', failure: expect.stringContaining('qnn') },
    { provider: 'cpu', error: 0 },
  ]);
  expect(Worker.living.size).toBe(before);
});

test('with only the CPU there is no trial', async ({ skip }) => {
  if ((await findGpuProviders()).length > 0) skip('This machine has a GPU.');
  const notify = vi.fn();
  expect(await providersFor({ id: 'small', shape: rgbSquare(8), spec: smallModel() }, notify)).toEqual([
    'cpu',
  ]);
  expect([notify.mock.calls, existsSync(join(process.env.LABELPICK_HOME, 'provider-trials'))]).toEqual([
    [],
    false,
  ]);
});

test("DINOv2's attention has a bias for each head, query and key, as DirectML demands", ({ skip }) => {
  const bytes = dinov2Graph(readFileSync(realWeights(skip)), RECIPES.balanced, 'float32');
  const { node, initializer } = onnxProto.onnx.ModelProto.decode(bytes).graph;
  const biases = node.flatMap(({ opType, input }) => (opType === 'MultiHeadAttention' && input[5]) || []);
  const shapes = biases.map((bias) => {
    const { input } = node.find(({ output }) => output.includes(bias));
    return initializer
      .find(({ name }) => name === input[1])
      .int64Data.map(Number)
      .slice(1);
  });
  // 197 tokens, less a quarter twice. The last layer asks for the class token alone.
  expect(shapes).toEqual([
    [6, 148, 148],
    [6, 148, 148],
    [6, 111, 111],
    [6, 1, 111],
  ]);
});
