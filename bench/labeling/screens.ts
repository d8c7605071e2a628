// From Enter until every picture of the next screen has loaded and been painted, on a pool of 200,000.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { max, median, quantile, range } from 'd3-array';
import { lookAt } from '../../test/support/annotator';
import { largeLabeledProject } from '../speed/reopen';
import { report } from '../speed/report';
import { scratchFolder } from '../support/places';
import { withSitting } from './window';

const [BATCH, SCREENS] = [5000, 60];
/** Quicker than any person, so that the model is always learning beside it. */
const LOOK_MS = 700;

const timeOf = (start: string, isOver: string): string => `(async () => {
  const first = () => document.querySelector('[data-tile] img').src;
  const [before, started] = [first(), performance.now()];
  ${start};
  do await new Promise(requestAnimationFrame); while (!(${isOver}));
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - started;
})()`;

const NEXT_SCREEN = timeOf(
  `document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', code: 'Enter', bubbles: true }))`,
  `first() !== before && [...document.querySelectorAll('[data-tile] img')].every((image) => image.naturalWidth > 0)`,
);

export async function timeScreens(): Promise<void> {
  const project = join(scratchFolder(), 'copy.labelpick');
  cpSync(await largeLabeledProject(), project, { recursive: true });
  const times = {
    'The next screen': [] as number[],
    'Peer: a frame in which nothing changes': [] as number[],
  };
  await withSitting(project, BATCH, async (page) => {
    for (const _ of range(SCREENS)) {
      await page.waitForTimeout(LOOK_MS);
      await lookAt(page);
      times['Peer: a frame in which nothing changes'].push(await page.evaluate<number>(timeOf('', 'true')));
      times['The next screen'].push(await page.evaluate<number>(NEXT_SCREEN));
    }
  });
  for (const [what, own] of Object.entries(times))
    report(
      `${what}: the slowest of ${own.length}`,
      (max(own) ?? NaN) / 1000,
      `median ${median(own)?.toFixed(0)} ms, 95th percentile ${quantile(own, 0.95)?.toFixed(0)} ms`,
    );
}
