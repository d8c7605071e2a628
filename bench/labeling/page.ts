// From the address of a package of 10,000 images to its first picture, in a browser that is running.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { finish, PAGE_FILE } from '../../src/main/api/contract';
import { toSharp } from '../../src/main/images/pixels';
import { waitIn } from '../../test/support/annotator';
import { write } from '../../test/support/files';
import { report, timed } from '../speed/report';
import { withEngine } from '../support/engine';
import { readIdx } from '../support/idx';
import { DATA, scratchFolder } from '../support/places';
import { withPage } from './window';

const [LABELS, BATCH] = [300, 10_000];

export async function timePageOpening(): Promise<void> {
  const folder = scratchFolder();
  const [project, pool, labels, out] = ['digits.labelpick', 'pool', 'labels', 'order'].map((name) =>
    join(folder, name),
  );
  for (const [place, { pixels, label }] of readIdx(join(DATA, 'mnist'), 'train')
    .slice(0, LABELS + BATCH)
    .entries())
    write(
      join(place < LABELS ? join(labels, String(label)) : pool, `${place}.png`),
      await toSharp(pixels).png().toBuffer(),
    );
  await withEngine(async (api) => {
    await finish(api.add({ project, pool, labels }));
    await finish(api.select({ project, strategy: 'random', budget: BATCH }));
    await finish(api.export({ project, format: 'folder', out, prelabels: true }));
  });

  await withPage(async (page) => {
    const open = async (file: string, selector: string) => {
      await page.goto(pathToFileURL(join(out, file)).href);
      await waitIn(page, `document.querySelector('${selector}')`);
    };
    report('Opening it, to the field for a name', (await timed(() => open(PAGE_FILE, 'input')))[0]);
    await page.getByLabel('Your name').fill('Benchmark');
    const grid = '[aria-busy=false]';
    const start = async () => {
      await page.keyboard.press('Enter');
      await waitIn(page, `document.querySelector('${grid}')`);
    };
    report('From the name to a whole grid', (await timed(start))[0]);
    report('Peer: the plain instructions.html', (await timed(() => open('instructions.html', 'h1')))[0]);
    report('Opening it again, to a whole grid', (await timed(() => open(PAGE_FILE, grid)))[0]);
  });
}
