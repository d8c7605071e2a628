import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { measureCommand } from '../support/command';
import { writeMadeProject } from '../support/made-features';
import { scratchFolder } from '../support/places';
import { report } from './report';

const FEWEST_LABELS = 600;
const LABELS_PER_CLASS = 3;

type Run = [strategy: string, budget: number, backend?: string];

/** The whole of `labelpick add` and `labelpick select`, on imported features. */
export async function timeScale(): Promise<void> {
  await timePool(200_000, 10, [
    ['auto', 5000],
    ['auto', 5000, 'wasm'],
  ]);
  await timePool(1_000_000, 10, [['auto', 10_000]]);
}

export async function timeClasses(): Promise<void> {
  const runs: Run[] = [
    ['auto', 1000],
    ['dulo', 1000],
  ];
  await timePool(100_000, 10, [...runs, ['auto', 4000], ['auto', 40_000]]);
  for (const classes of [1000, 5000]) await timePool(100_000, classes, runs);
}

async function timePool(pool: number, classes: number, runs: Run[]): Promise<void> {
  const folder = scratchFolder();
  const project = join(folder, 'project');
  const measure = async (what: string, args: string[], env = {}): Promise<void> => {
    const { seconds, peakBytes } = await measureCommand(args, env);
    report(
      `${what} ${pool.toLocaleString('en')}, ${classes} classes`,
      seconds,
      `${(peakBytes / 1e9).toFixed(2)} GB`,
    );
  };
  const labeled = Math.max(FEWEST_LABELS, LABELS_PER_CLASS * classes);
  await measure('Importing', [
    'add',
    project,
    ...(await writeMadeProject(folder, { labeled, pool, classCount: classes })),
  ]);
  // A seed for each, or one would find what another has learned.
  for (const [seed, [strategy, budget, backend = 'tensorflow']] of runs.entries()) {
    await measure(
      `${backend}: ${strategy}, ${budget.toLocaleString('en')} of`,
      ['select', project, `--budget=${budget}`, `--strategy=${strategy}`, `--seed=${seed}`],
      { LABELPICK_BACKEND: backend },
    );
  }
  rmSync(folder, { recursive: true });
}
