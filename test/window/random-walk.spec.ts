// For a long run: STEPS=400 SEED=7 npx playwright test random-walk --project chromium
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { integerBelow, seeded } from '../../src/main/compute/random';
import { labelpick } from '../support/cli';
import { readCsv, write } from '../support/files';
import { openedProject } from '../support/opened-project';
import { test } from '../support/window-test';

const { STEPS = 36, SEED = 1 } = process.env;

test(
  'a random walk meets no error and no lost focus, and every count and cost is that of the status',
  { tag: '@browser' },
  async ({ host, home }) => {
    test.setTimeout(120_000 + 5000 * STEPS);
    const { page, choose } = host;
    const { project, script, button, region, grid, step, type } = await openedProject(
      host,
      home,
      { pool: 150, labeled: 30 },
      (own) => own.select({ budget: 8, price: '0.07' }),
    );
    const random = seeded(Number(SEED), 'walk');
    const oneOf = (choices) => choices[integerBelow(choices.length, random)];
    const unanswered = [];
    let underWay = 0;
    const isOfEngine = (request) => /\/api\/(?!makeSurvey|learningCurve|evaluate)/.test(request.url());
    page.on('request', (request) => (underWay += isOfEngine(request)));
    for (const end of ['requestfinished', 'requestfailed'])
      page.on(end, (request) => (underWay -= isOfEngine(request)));
    const idle = () =>
      expect
        .poll(async () => underWay <= 0 && !(await region('Running job').isVisible()), { intervals: [50] })
        .toBe(true);

    async function withRanking() {
      await step('Select');
      const rank = button('Rank the pool').or(button('Rank again')).first();
      await expect(rank.or(grid).first()).toBeVisible();
      await idle();
      if (await rank.isVisible()) await rank.click();
      await expect(button('Send this batch')).toBeEnabled();
    }
    async function onAnImage(act) {
      await (random() < 0.5 ? step('Pool') : withRanking());
      await grid.getByRole('option').nth(integerBelow(6, random)).click();
      await act();
    }
    const moves = {
      exclude: () => onAnImage(() => page.keyboard.press('x')),
      async keep() {
        // The smallest budget has room for these.
        if ((await script.status()).kept < 3) await onAnImage(() => button('Keep').click());
      },
      label: () => onAnImage(() => type('Label as', oneOf(['bag', 'coat', 'hat']))),
      undo: () => onAnImage(() => page.keyboard.press('Control+z')),
      view: () =>
        onAnImage(async () => {
          await page.keyboard.press('Enter');
          await button('Next image').click();
          await button('Close the viewer').click();
        }),
      budget: () => withRanking().then(() => type('Budget in images', oneOf(['6', '9', '12']))),
      price: () => withRanking().then(() => type('Price', oneOf(['0.05', '0,12', '1.5']))),
      async send() {
        if ((await script.status()).pool < 50) return;
        await withRanking();
        await button('Send this batch').click();
        const order = join(home, `order ${random()}`);
        await choose('Export batch', order);
        await expect(button('Take labels back')).toBeVisible();
        unanswered.push(order);
      },
      async receive() {
        const order = unanswered.pop();
        await step('Labels back');
        if (!order) return;
        const rows = readCsv(join(order, 'batch.csv')).map(
          ({ key }, place) => `${key},${place === 1 ? '' : 'bag'}`,
        );
        await choose('Choose the results', write(`${order}.csv`, ['key,label', ...rows].join('\n')));
        await button('Accept').click();
        await expect(region('Accepted')).toBeVisible();
      },
      look: () => step(oneOf(['Label', 'Results'])),
      reload: () => page.reload().then(() => (underWay = 0)),
    };

    /** What the step in view should say. */
    function figuresOf({ pool, labeled, pending, excluded, kept, batches }, shown) {
      const draft = batches.find(({ state, stale }) => state === 'draft' && !stale);
      return (
        {
          pool: [
            `${pool} images to choose from · ${labeled} labeled`,
            pending && `${pending} pending`,
            excluded && `${excluded} never to send`,
          ],
          select: draft ? [`${draft.budget} of ${pool} images · ${draft.cost}`, kept && `${kept} kept`] : [],
          send: batches.map(({ id, budget, cost }) => `Batch ${id}: ${budget} images for ${cost}`),
        }[shown] ?? []
      );
    }

    for (let turn = 0; turn < Number(STEPS); turn++) {
      const name = oneOf(Object.keys(moves));
      await test.step(`${turn}: ${name}`, async () => {
        await moves[name]();
        await expect(page.locator('[data-lead]').or(page.getByRole('heading')).first()).toBeVisible();
        await expect(async () => {
          await idle();
          const shown = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('step') ?? 'pool';
          const text = await page.getByRole('main').textContent();
          for (const figure of figuresOf(await script.status(), shown).filter(Boolean))
            expect(text).toContain(figure);
          expect(
            await page.evaluate(
              () => document.activeElement !== document.body && !document.activeElement.disabled,
            ),
          ).toBe(true);
        }).toPass({ timeout: 60_000, intervals: [50] });
        expect(await page.getByRole('alert').allTextContents()).toEqual([]);
      });
    }
    // The script's status, which the walk was held to, is the command's.
    expect(JSON.parse(labelpick(['status', project, '--json']).stdout)).toEqual(await script.status());
    await script.close();
  },
);
