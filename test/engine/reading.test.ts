// The one pass over a pool's files.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, range } from 'd3-array';
import { afterEach, expect, test, vi } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { seeded } from '../../src/main/compute/random';
import { withNoise } from '../../src/main/images/damage';
import { toPixels, toSharp } from '../../src/main/images/pixels';
import { qualityOf } from '../../src/main/images/quality';
import { spoilTo } from '../../src/main/images/spoil';
import { passForecaster } from '../../src/main/sources/reading/pass-forecast';
import { imagesIn, startEngine } from '../support/engine';
import { fashion, newFolder, write, writeDataset } from '../support/files';

const { api, run } = startEngine();
const POOL = 2000;

afterEach(() => vi.useRealTimers());

/** Adds, and returns how many files that had to read. */
async function filesReadBy(inputs) {
  let files = 0;
  await finish(api.add(inputs), ({ stage, total }) => stage === 'Reading images' && (files = total));
  return files;
}

async function stoppedPass() {
  const { project, pool, folder } = await writeDataset(newFolder(), { pool: POOL, labeled: 0 });
  const controller = new AbortController();
  const stop = ({ stage, done }) => stage === 'Reading images' && done > 0 && controller.abort();
  await expect(finish(api.add({ project, pool }, { signal: controller.signal }), stop)).rejects.toThrow();
  return { project, pool, folder, status: await api.status({ project }) };
}

test('a stopped pass leaves a fair sample to select from, and goes on where it was', async () => {
  const { project, pool, status } = await stoppedPass();
  expect(status.pool).toBeGreaterThan(0);
  expect(status.unread).toBeGreaterThan(0);
  expect(status.pool + status.unread).toBe(POOL);
  const done = await imagesIn(api, project);
  expect(mean(done, ({ path }) => Number(path.startsWith('1')))).toBeLessThan(0.9);
  expect(await run(api.select({ project, budget: 5 }))).toMatchObject({ budget: 5, poolSize: status.pool });

  expect(await filesReadBy({ project })).toBeLessThanOrEqual(status.unread);
  expect(await api.status({ project })).toMatchObject({ pool: POOL, unread: 0, batches: [{ stale: true }] });
  expect(await imagesIn(api, project)).toEqual(expect.arrayContaining(done));

  copyFileSync(join(pool, '0.png'), join(pool, 'new.png'));
  copyFileSync(join(pool, '1.png'), join(pool, '2.png'));
  expect(await filesReadBy({ project })).toBe(2);
});

test('labels find their images even where a stopped pass has not been', async () => {
  const { project, folder } = await stoppedPass();
  const labels = write(
    join(folder, 'labels.csv'),
    `path,label\n${range(40)
      .map((image) => `${image}.png,${image % 2}`)
      .join('\n')}`,
  );
  const status = await run(api.add({ project, labels }));
  expect(status).toMatchObject({ labeled: 40, labelSources: [{ unused: [] }] });
  expect(status.unread).toBeGreaterThan(0);
  expect(status.items + status.unread).toBe(POOL);
});

test('a long pass says once what it will take', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const notify = vi.fn();
  const forecast = passForecaster(6000, newFolder(), { notify });
  // 10 images a second, each of 10 kB with its bookkeeping.
  for (let batch = 0; batch < 10; batch++) {
    forecast(10, 92_000);
    vi.advanceTimersByTime(1000);
  }
  expect(notify.mock.calls).toEqual([
    [expect.stringMatching(/6,000 images will take about 10 minutes and 60 MB of disk\./), { passing: true }],
  ]);
});

test.each([
  ['noisy', 'noise', 0.12],
  ['dark', 'highlights', 0.2],
  ['bright', 'shadows', 0.8],
  ['blank', 'contrast', 0.03],
  ['blurry', 'sharpness', 0.6],
])('an image can be made as %s as another', async (fault, signal, level) => {
  const [{ pixels }] = await fashion();
  const reached = qualityOf(await spoilTo(pixels, fault, level, seeded(0)))[signal];
  expect(Math.abs(reached - level)).toBeLessThan(0.15 * level + 0.015);
});

test('quality signals measure what they name', async () => {
  const picture = (value) => ({
    width: 96,
    height: 96,
    channels: 1,
    data: Uint8Array.from(range(96 * 96), value),
  });
  const stripes = picture((i) => (i % 16 < 8 ? 51 : 153));
  expect(qualityOf(stripes)).toMatchObject({
    shadows: 0.2,
    highlights: 0.6,
    contrast: expect.closeTo(0.4),
    sharpness: expect.closeTo(2),
    noise: 0,
  });
  expect(qualityOf(withNoise(stripes, 0.05, seeded(0))).noise).toBeCloseTo(0.05);
  expect(qualityOf(await toPixels(toSharp(stripes).blur(2), 1)).sharpness).toBeLessThan(
    qualityOf(stripes).sharpness / 4,
  );
  expect(qualityOf({ width: 1, height: 1, channels: 1, data: Uint8Array.of(255) })).toEqual({
    shadows: 1,
    highlights: 1,
    contrast: 0,
    sharpness: 0,
    noise: 0,
  });
});
