import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { MIDDLE_COLUMNS } from '../../src/main/features/dinov2/middle-layers';
import { measureCommand } from '../support/command';
import { writeMadeProject, type MadeProject } from '../support/made-features';
import { scratchFolder } from '../support/places';
import { report } from './report';

const FEWEST_LABELS = 600;
const LABELS_PER_CLASS = 3;

type Run = [strategy: string, budget: number, backend?: string];

/** The whole of `labelpick add` and `labelpick select`, on imported features. */
export async function timeScale(): Promise<void> {
  const onBoth: Run[] = [
    ['auto', 5000],
    ['auto', 5000, 'wasm'],
  ];
  await timePool({ pool: 200_000 }, onBoth);
  await timePool({ pool: 200_000, labeled: 0 }, [['auto', 5000]]);
  await timePool({ pool: 1_000_000, columns: 384 + MIDDLE_COLUMNS }, [['auto', 10_000]]);
}

export async function timeClasses(): Promise<void> {
  const runs: Run[] = [
    ['auto', 1000],
    ['dulo', 1000],
  ];
  await timePool({}, [...runs, ['auto', 4000], ['auto', 40_000]]);
  for (const classCount of [1000, 5000]) await timePool({ classCount }, runs);
}

async function timePool(made: Partial<MadeProject>, runs: Run[]): Promise<void> {
  const { pool = 100_000, classCount = 10, columns } = made;
  const { labeled = Math.max(FEWEST_LABELS, LABELS_PER_CLASS * classCount) } = made;
  const folder = scratchFolder();
  const project = join(folder, 'project');
  const measure = async (what: string, args: string[], env = {}): Promise<void> => {
    const { seconds, peakBytes } = await measureCommand(args, env);
    report(
      `${what} ${pool.toLocaleString('en')}, ${labeled} labels of ${classCount} classes`,
      seconds,
      `${(peakBytes / 1e9).toFixed(2)} GB`,
    );
  };
  await measure('Importing', [
    'add',
    project,
    ...(await writeMadeProject(folder, { labeled, pool, classCount, columns })),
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
