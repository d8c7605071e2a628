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
import { passForecaster } from '../../src/main/workflow/tasks/pass-forecast';
import { startEngine } from '../support/engine';
import { newFolder, write, writeDataset } from '../support/files';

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
  const done = await api.poolImages({ project, offset: 0, limit: POOL });
  expect(mean(done, ({ path }) => Number(path.startsWith('1')))).toBeLessThan(0.9);
  expect(await run(api.select({ project, budget: 5 }))).toMatchObject({ budget: 5, poolSize: status.pool });

  expect(await filesReadBy({ project })).toBeLessThanOrEqual(status.unread);
  expect(await api.status({ project })).toMatchObject({ pool: POOL, unread: 0, batches: [{ stale: true }] });
  expect(await api.poolImages({ project, offset: 0, limit: POOL })).toEqual(expect.arrayContaining(done));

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
  const forecast = passForecaster(6000, newFolder(), notify);
  // 10 images a second, each of 10 kB with its bookkeeping.
  for (let batch = 0; batch < 10; batch++) {
    forecast(10, 92_000);
    vi.advanceTimersByTime(1000);
  }
  expect(notify.mock.calls).toEqual([
    [expect.stringMatching(/6,000 images will take about 10 minutes and 60 MB of disk\./)],
  ]);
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
    brightness: expect.closeTo(0.4),
    contrast: expect.closeTo(0.2),
    noise: 0,
  });
  expect(qualityOf(withNoise(stripes, 0.05, seeded(0))).noise).toBeCloseTo(0.05);
  expect(qualityOf(await toPixels(toSharp(stripes).blur(2), 1)).sharpness).toBeLessThan(
    qualityOf(stripes).sharpness / 4,
  );
  expect(qualityOf({ width: 1, height: 1, channels: 1, data: Uint8Array.of(255) })).toEqual({
    brightness: 1,
    contrast: 0,
    sharpness: 0,
    noise: 0,
  });
});
