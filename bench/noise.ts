// How much of a batch is noise, when three quarters of the pool are.
import { join } from 'node:path';
import { mean, range } from 'd3-array';
import { finish } from '../src/main/api/contract';
import { withEngine } from './support/engine';
import { writeMnist } from './support/mnist-files';
import { scratchFolder } from './support/places';

const BUDGET = 300;
const shares: Record<string, number[]> = { auto: [], dulo: [], random: [] };

await withEngine(async (api) => {
  console.log((await finish(api.device(), () => {})).device);
  for (const seed of range(5)) {
    const folder = scratchFolder();
    const project = join(folder, 'project');
    await finish(
      api.add({ project, ...(await writeMnist(folder, { pool: 2000, noisy: 1500, seed })) }),
      () => {},
    );
    for (const strategy of Object.keys(shares)) {
      const { picks } = await finish(api.select({ project, strategy, seed, budget: BUDGET }), () => {});
      shares[strategy].push(
        picks.slice(0, BUDGET).filter(({ path }) => path.startsWith('noisy')).length / BUDGET,
      );
    }
  }
});

const percent = (share = NaN): string => `${(100 * share).toFixed(1)}%`;
for (const [strategy, values] of Object.entries(shares)) {
  console.log(
    `${strategy}: ${percent(mean(values))} noisy (${values.map((value) => percent(value)).join(', ')})`,
  );
}
