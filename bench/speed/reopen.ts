import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { range } from 'd3-array';
import pMap from 'p-map';
import { finish } from '../../src/main/api/contract';
import { toSharp } from '../../src/main/images/pixels';
import { serving } from '../../test/support/cli';
import { chromiumHost } from '../../test/support/hosts';
import { measureCommand } from '../support/command';
import { withEngine } from '../support/engine';
import { readIdx } from '../support/idx';
import { cacheFolder, DATA, scratchFolder } from '../support/places';
import { rate, report, timed } from './report';

const IMAGES = 200_000;
const LABELS = 600;
const FOLDERS = 100;

/** From starting `labelpick serve PROJECT` to the first thumbnails, in a Chromium that is running. */
export async function timeReopening(): Promise<void> {
  const project = await largeProject();

  const browser = await chromium.launch({ executablePath: chromiumHost.find() });
  const page = await browser.newPage();
  const [reopening, server] = await timed(async () => {
    const started = await serving(['serve', project], { LABELPICK_HOME: scratchFolder() });
    await page.goto(started.address);
    // In the page, since Playwright's own waiting looks only twice a second.
    await page.evaluate(`(async () => {
      const images = () => [...document.querySelectorAll('[role=listbox] img')].slice(0, 10);
      while (images().length < 10) await new Promise(requestAnimationFrame);
      await Promise.all(images().map((image) => image.decode()));
    })()`);
    return started;
  });
  await browser.close();
  await server.stop();
  report('Reopening them, to the first ten thumbnails', reopening);
}

/** 200,000 MNIST files. Adding them takes minutes, so the project is kept. */
export async function largeProject(): Promise<string> {
  const project = join(cacheFolder('reopen'), 'project.labelpick');
  if (!existsSync(project)) await timeAdding(project);
  return project;
}

/** The same, with 600 of them labeled. */
export async function largeLabeledProject(): Promise<string> {
  const project = await largeProject();
  await withEngine(async (api) => {
    if ((await api.status({ project })).labeled > 0) return;
    const digits = readIdx(join(DATA, 'mnist'), 'train');
    const images = await api.images({ project, ids: range(1, LABELS + 1) });
    for (const digit of range(10)) {
      const some = images.filter(
        ({ path }) => digits[parseInt(basename(path)) % digits.length].label === digit,
      );
      await finish(api.label({ project, ids: some.map(({ id }) => id), class: String(digit) }));
    }
  });
  return project;
}

async function timeAdding(kept: string): Promise<void> {
  const [project, pool] = [join(dirname(kept), 'partial.labelpick'), join(scratchFolder(), 'pool')];
  rmSync(project, { recursive: true, force: true });
  const digits = readIdx(join(DATA, 'mnist'), 'train');
  for (const part of range(FOLDERS)) mkdirSync(join(pool, String(part)), { recursive: true });
  // Turned, so that no two files are alike.
  const save = (image: number) =>
    toSharp(digits[image % digits.length].pixels)
      .rotate(90 * Math.floor(image / digits.length))
      .toFile(join(pool, `${image % FOLDERS}/${image}.png`));
  await pMap(range(IMAGES), save, { concurrency: 8 });

  const { seconds, peakBytes } = await measureCommand(['add', project, '--pool', pool]);
  report(
    'Adding 200,000 MNIST files',
    seconds,
    `${rate(IMAGES, seconds)}; ${(peakBytes / 1e9).toFixed(2)} GB`,
  );
  report('Scanning them again', (await measureCommand(['add', project])).seconds);

  renameSync(project, kept);
}
