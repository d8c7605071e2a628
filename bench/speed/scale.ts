import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { writeNpy } from '../../test/support/feature-files';
import { write } from '../../test/support/files';
import { measureCommand } from '../support/command';
import { madeFeatures } from '../support/made-features';
import { scratchFolder } from '../support/places';
import { report } from './report';

const LABELED = 600;
const SIZES = [
  { pool: 20_000, budget: 500 },
  {
    pool: 200_000,
    budget: 5000,
    others: [
      ['wasm', 'auto'],
      ['tensorflow', 'facility'],
      ['tensorflow', 'dulo'],
    ],
  },
  { pool: 100_000, budget: 1000 },
  { pool: 1_000_000, budget: 10_000 },
];

/** The whole of `labelpick add` and `labelpick select`, on imported features. */
export async function timeScale(): Promise<void> {
  const times = new Map<number, number>();
  for (const { pool, budget, others = [] } of SIZES) {
    const folder = scratchFolder();
    const project = join(folder, 'project');
    const measure = async (what: string, args: string[], env = {}): Promise<number> => {
      const { seconds, peakBytes } = await measureCommand(args, env);
      report(`${what} ${pool.toLocaleString('en')} × 384`, seconds, `${(peakBytes / 1e9).toFixed(2)} GB`);
      return seconds;
    };
    const select = (backend: string, strategy: string): Promise<number> =>
      // A seed for each back end, or the second would find the first's draft.
      measure(
        `${backend}: ${strategy}, ${budget.toLocaleString('en')} of`,
        [
          'select',
          project,
          `--budget=${budget}`,
          `--strategy=${strategy}`,
          `--seed=${Number(backend === 'wasm')}`,
        ],
        { LABELPICK_BACKEND: backend },
      );

    await measure('Importing', ['add', project, ...writeInputs(folder, pool)]);
    const [seconds, tenth] = [await select('tensorflow', 'auto'), times.get(pool / 10)];
    times.set(pool, seconds);
    if (tenth)
      console.log(`  ${(seconds / tenth).toFixed(1)} times as long as a tenth of the pool and budget`);
    for (const [backend, strategy] of others) await select(backend, strategy);
    rmSync(folder, { recursive: true });
  }
}

function writeInputs(folder: string, pool: number): string[] {
  const { features, classes } = madeFeatures(LABELED + pool, 0);
  const names = range(features.rows).map((row) => `camera-${row % 50}/${row}.jpg`);
  const labels = ['path,label', ...range(LABELED).map((row) => `${names[row]},${classes[row]}`)].join('\n');
  return [
    '--features',
    writeNpy(join(folder, 'features.npy'), names, features),
    '--labels',
    write(join(folder, 'labels.csv'), labels),
  ];
}
