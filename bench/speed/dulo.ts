import { join } from 'node:path';
import { max, median, range } from 'd3-array';
import { finish, placeToHash, type Progress } from '../../src/main/api/contract';
import { chromiumHost } from '../../test/support/hosts';
import { withEngine } from '../support/engine';
import { writeMnist } from '../support/mnist-files';
import { scratchFolder } from '../support/places';
import { report, timed } from './report';

const TRAINING = /^(Making damaged|Training small|Learning what)/;

/** DULO with DeepSets, on 600 labeled MNIST images and a pool of 20,000, for a budget of 1,000, through the API. */
export async function timeDulo(): Promise<void> {
  const folder = scratchFolder();
  const project = join(folder, 'project.labelpick');
  const inputs = await writeMnist(folder, { pool: 20_000, noisy: 0, seed: 0 });
  const [adding] = await timed(() => withEngine((api) => finish(api.add({ project, ...inputs }), () => {})));
  report('Reading 20,600 MNIST files', adding);

  for (const backend of ['tensorflow', 'wasm']) {
    process.env.LABELPICK_BACKEND = backend;
    await timeSelecting(project, backend);
  }
  delete process.env.LABELPICK_BACKEND;
  await timeBudgetChange(project, folder);
}

async function timeSelecting(project: string, backend: string): Promise<void> {
  const request = { project, strategy: 'dulo', options: { utilityModel: 'deepsets' as const }, budget: 1000 };
  await withEngine(async (api) => {
    const starts = new Map<string, number>();
    const note = ({ stage }: Progress): unknown => starts.has(stage) || starts.set(stage, performance.now());
    await finish(api.select({ ...request, blockSize: 2000 }, {}), note);
    const stages = [...starts];
    const first = stages.findIndex(([stage]) => TRAINING.test(stage));
    const next = stages.findLastIndex(([stage]) => TRAINING.test(stage)) + 1;
    report(
      `${backend}: damaged copies, 4,000 proxies and the utility model`,
      (stages[next][1] - stages[first][1]) / 1000,
    );

    for (const blockSize of [600, 5000, 20_000]) {
      const [seconds] = await timed(() => finish(api.select({ ...request, blockSize }), () => {}));
      report(`${backend}: a new block size, ${blockSize}`, seconds);
    }
  });
  await withEngine(async (api) => {
    const trained = new Set<string>();
    const [seconds] = await timed(() =>
      finish(
        api.select({ ...request, blockSize: 1000 }),
        ({ stage }) => TRAINING.test(stage) && trained.add(stage),
      ),
    );
    report(`${backend}: a second run, in new processes`, seconds, `${trained.size} training stages`);
  });
}

/** From a key press on the slider to the frame after the grid has changed. */
async function timeBudgetChange(project: string, home: string): Promise<void> {
  const { page, close } = await chromiumHost.open(chromiumHost.find(), home);
  await page.goto(new URL(placeToHash({ project, step: 'select' }), page.url()).href);
  await page.getByText('Show where the budget ends').click();
  await page.getByText('ends here').waitFor();
  await page.getByRole('slider', { name: 'Budget' }).focus();

  const times: number[] = [];
  for (const press of range(20)) {
    await page.evaluate(`window.shown = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
      const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      new MutationObserver(afterPaint).observe(document.querySelector('[role=listbox]'), { subtree: true, childList: true, characterData: true });
    }, { once: true, capture: true })); 0`);
    await page.keyboard.press(press < 10 ? 'ArrowLeft' : 'ArrowRight');
    times.push(await page.evaluate<number>('window.shown'));
  }
  await close();
  report(
    'A budget change shows, in Chromium: the slowest of 20',
    (max(times) ?? NaN) / 1000,
    `median ${median(times)?.toFixed(0)} ms`,
  );
}
