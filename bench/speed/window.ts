import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { max, median, quantile, range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import type { Api } from '../../src/main/api/labelpick';
import { seeded } from '../../src/main/compute/random';
import { serving } from '../../test/support/cli';
import { write } from '../../test/support/files';
import { chromiumHost } from '../../test/support/hosts';
import { withEngine } from '../support/engine';
import { cacheFolder, scratchFolder } from '../support/places';
import { largeLabeledProject } from './reopen';
import { report, timed } from './report';

const FRAMES = 400;
const TYPED = 'Or type a condition, and press Enter';

/** The grid, the map and the filters on 200,000 images, in a Chromium with no GPU. */
export async function timeWindow(): Promise<void> {
  const project = await largeLabeledProject();
  await prepare(project);
  const server = await serving(['serve', project], { LABELPICK_HOME: scratchFolder() });
  const browser = await chromium.launch({ executablePath: chromiumHost.find() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(server.address);
    await page.getByRole('group', { name: 'Survey' }).waitFor();
    await page.getByRole('group', { name: 'Survey' }).waitFor({ state: 'hidden' });
    await page.getByText('The nearest labeled').waitFor();

    await timeFrames(page, 'An idle page', '');
    const grid = `document.querySelector('[role=listbox]')`;
    await timeFrames(page, 'Scrolling the grid, 30 pixels a frame', `${grid}.scrollTop += 30`);
    await timeFrames(page, 'Dragging its scroll bar, a new screen every frame', `${grid}.scrollTop += 8000`);
    await timeFilters(page);

    await page.getByRole('tab', { name: 'Map' }).click();
    await page.getByRole('application').waitFor();
    await page.waitForTimeout(5000);
    await timePanning(page, 'Panning the map');
    for (let step = 0; step < 3; step++) await page.getByRole('application').press('i');
    await timePanning(page, 'The same, zoomed in 3.4 times');
    await timeFrames(page, 'Peer: as many dots by the canvas’s own fillRect', PLAIN_DOTS, 40);
  } finally {
    await browser.close();
    await server.stop();
  }
}

function prepare(project: string): Promise<void> {
  return withEngine(async (api) => {
    report(
      'Surveying 200,000 images, unless that is cached',
      (await timed(() => finish(api.makeSurvey({ project }))))[0],
    );
    report('Mapping them', (await timed(() => finish(api.makeMap({ project }))))[0]);
    await finish(api.add({ project, metadata: [await tenAttributes(api, project)] }));
    // The project's files are not kept, and auto would read some.
    await finish(api.select({ project, strategy: 'facility', budget: 5000 }));
    const [{ id }] = (await api.draft({ project }))?.picks ?? [];
    report(
      'Never send, with a refill of a batch of 5,000',
      (await timed(() => finish(api.decide({ project, ids: [id], decision: 'exclude' }))))[0],
    );
    await finish(api.undo({ project }));
    await api.survey({ project });
    report('Why this image', (await timed(() => api.explain({ project, id })))[0]);
    report('More like this', (await timed(() => api.similar({ project, ids: [id] })))[0]);
    report('The health overview', (await timed(() => api.health({ project })))[0]);
  });
}

/** A table with four columns of text, four of numbers and two of times. */
async function tenAttributes(api: Api, project: string): Promise<string> {
  const random = seeded(0);
  const below = (limit: number): number => Math.floor(limit * random());
  const time = (): string => new Date(1.77e12 + below(2e10)).toISOString();
  const ids = [...new Int32Array(await (await api.catalogue({ project })).ids.arrayBuffer())];
  const rows = (await api.images({ project, ids })).map(({ path }, row) =>
    [
      path,
      `site ${below(8)}`,
      `camera ${below(400)}`,
      `lure ${below(3)}`,
      `burst ${Math.floor(row / 4)}`,
      random(),
      below(40),
      40 + random(),
      7 + random(),
      time(),
      time(),
    ].join(),
  );
  const header = 'file,Site,Camera,Lure,Burst,Score,Warmth,Latitude,Longitude,Taken,Fetched';
  return write(join(cacheFolder('reopen'), 'attributes.csv'), [header, ...rows].join('\n'));
}

/** `step` is run in the page before each frame. */
export async function timeFrames(page: Page, what: string, step: string, frames = FRAMES): Promise<void> {
  const times = await page.evaluate<number[]>(`(async () => {
    const times = [];
    for (let frame = 0; frame <= ${frames}; frame++) {
      ${step};
      await new Promise(requestAnimationFrame);
      times.push(performance.now());
    }
    return times.slice(1).map((time, frame) => time - times[frame]);
  })()`);
  report(
    `${what}: 95th-percentile frame`,
    (quantile(times, 0.95) ?? NaN) / 1000,
    `median ${median(times)?.toFixed(0)} ms`,
  );
}

async function timePanning(page: Page, what: string): Promise<void> {
  await page.mouse.move(700, 400);
  await page.mouse.down();
  const position =
    '{ view: window, clientX: 700 + 120 * Math.sin(frame / 20), clientY: 400 + 80 * Math.sin(frame / 13) }';
  await timeFrames(page, what, `window.dispatchEvent(new MouseEvent('mousemove', ${position}))`);
  await page.mouse.up();
}

const PLAIN_DOTS = `{
  const context = document.querySelector('canvas').getContext('2d');
  for (let dot = 0; dot < 200000; dot++) {
    if (dot % 20000 === 0) context.fillStyle = 'hsl(' + dot / 600 + ' 60% 50% / 85%)';
    context.fillRect((dot * 0.618 + frame) % 800, (dot * 0.0035) % 700, 1.2, 1.2);
  }
}`;

/** From the change of a control until the grid has drawn the new list, with its images named. */
async function timeFilters(page: Page): Promise<void> {
  async function timeChoice(label: string, value: string): Promise<number> {
    if (label === TYPED) await page.getByLabel(label).fill(value);
    await page.waitForTimeout(500);
    const control = await page.getByLabel(label, { exact: true }).elementHandle();
    const change = new Function(
      '[control, value]',
      `return (async () => {
      const state = () => [...document.querySelectorAll('[role=listbox][aria-multiselectable] [role=option]')].map((cell) => cell.ariaSetSize + cell.ariaLabel).join();
      const [before, started] = [state(), performance.now()];
      if (control.type === 'checkbox') control.click();
        else if (control.type === 'text') control.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
        else {
          control.value = value;
          control.dispatchEvent(new Event('change', { bubbles: true }));
        }
      do await new Promise(requestAnimationFrame); while (state() === before || state().includes('Loading'));
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - started;
    })()`,
    ) as (given: unknown) => Promise<number>;
    return page.evaluate(change, [control, value]);
  }
  async function timeAll(what: string, choices: [string, string][]): Promise<void> {
    const times: number[] = [];
    for (const choice of choices) times.push(await timeChoice(...choice));
    report(
      `${what}: the slowest of ${times.length}`,
      (max(times) ?? NaN) / 1000,
      `median ${median(times)?.toFixed(0)} ms`,
    );
  }

  await page.getByRole('button', { name: 'Filter', exact: true }).click();
  await timeAll('A filter', [
    ...['outliers', 'nearDuplicates', 'any', 'outliers', 'none'].map((flag): [string, string] => [
      'Flag',
      flag,
    ]),
    ...['batch', 'labeled', 'all', 'ranked', 'pool'].map((scope): [string, string] => ['Show', scope]),
  ]);
  const conditions = [
    'Score<0.9',
    'Camera!=camera 7',
    'Lure=lure 0,lure 1',
    `Burst!=${range(1000, 1020)
      .map((burst) => `burst ${burst}`)
      .join()}`,
    'Warmth>=2',
    'Latitude>40.05',
    'Longitude<7.95',
    'Taken>=2026-03-01',
    'Fetched<2026-09',
  ];
  await timeAll('One more condition, up to ten', [
    ...[0, 1, 2].map((site): [string, string] => [`site ${site}`, '']),
    ...conditions.map((text): [string, string] => [TYPED, text]),
  ]);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Clear all' }).click();
  await timeAll(
    'A sort',
    ['rank', 'class', 'unsure', 'blurry', 'outliers', 'path'].map((sort) => ['Sort', sort]),
  );
}
