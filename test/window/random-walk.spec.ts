// For a long run: ROUNDS=20 SEED=7 npx playwright test random-walk --project chromium
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { range, sum } from 'd3-array';
import { openProject } from 'labelpick';
import { integerBelow, seeded, shuffled } from '../../src/main/compute/random';
import { labelpick } from '../support/cli';
import { filesIn, write, writeDataset } from '../support/files';
import { inWindow } from '../support/opened-project';
import { writeScenes } from '../support/scenes';
import { test } from '../support/window-test';

const { ROUNDS, SEED = 1 } = process.env;
const POOL = 100;

const scenes = (task) => (home) => writeScenes(home, task, { scenes: POOL, labeled: 6 });
/** A round makes each move once. `tool` is the key of one that draws by a drag. */
const TASKS = {
  classes: { rounds: 2, write: (home) => writeDataset(home, { pool: POOL, labeled: 30 }), answer: 'bag' },
  boxes: { rounds: 1, write: scenes('boxes'), answer: 'nothing here', canvas: 'Boxes', tool: '1' },
  masks: { rounds: 1, write: scenes('masks'), answer: 'nothing here', canvas: 'Masks', tool: 'd' },
};

/** What the step in view must say. */
function figuresOf(
  step,
  { pool, labeled, pending, excluded, kept, batches, boxes, poolFolders },
  ledger,
  task,
) {
  const draft = batches.find(({ state, stale }) => state === 'draft' && !stale);
  const costOf = ({ cost, costRange }) => (costRange ? `${costRange.low} to ${costRange.high}` : cost);
  const total = (part) => sum(ledger.batches, (account) => account[part]);
  const byStep = {
    pool: () => [
      `${pool} images to choose from · ${labeled} labeled`,
      boxes && `with ${sum(Object.values(boxes))} ${task}`,
      pending && `${pending} pending`,
      excluded && `${excluded} never to send`,
      ...poolFolders.map(
        ({ folder, items, isAway }) => `${folder}${items} images${isAway ? ' · not connected' : ''}`,
      ),
    ],
    select: () =>
      draft ? [`${draft.budget} of ${pool} images · `, ` · ${costOf(draft)}`, kept && `${kept} kept`] : [],
    send: () =>
      batches.map(
        (one) =>
          `Batch ${one.id}: ${one.budget} images${one.exportedTo || one.state === 'draft' ? ` for ${costOf(one)}` : ''}`,
      ),
    receive: () => [
      total('sent') && `${total('returned')} of the ${total('sent')} labels that you ordered`,
      ...ledger.batches.flatMap(({ sent, returned, owed, cost, spent }) => [
        `Sent${sent}Returned${returned}Owed${owed}`,
        cost && `Spent${spent} of `,
      ]),
    ],
    results: () => [],
  };
  return byStep[step]().filter(Boolean);
}

for (const [task, { rounds, answer, canvas, tool, ...data }] of Object.entries(TASKS))
  test(
    `a random walk with ${task} meets no error and no lost focus, and every count and cost is the engine's`,
    { tag: task === 'masks' ? [] : '@browser' },
    async ({ host, engine, home }) => {
      test.setTimeout(300_000 * Number(ROUNDS ?? rounds));
      const { page, choose } = host;
      const { project, pool, labels } = await data.write(home);
      const disk = join(home, 'disk');
      mkdirSync(disk);
      for (const number of range(POOL - 20, POOL))
        renameSync(join(pool, `${number}.png`), join(disk, `${number}.png`));
      const script = await openProject(project, { create: true });
      await script.add({ pool, addPool: [disk], labels, task });
      await script.select({ budget: 8, price: '0.07' });
      const { button, region, grid, step, type } = await inWindow(host, project);

      const ledger = () => engine.on(project).ask('ledger');
      const random = seeded(Number(SEED), 'walk', task);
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
      async function labelWhatIsOpen() {
        if (!canvas) return page.keyboard.press(oneOf(['1', '2', '3']));
        const picture = page.getByRole('group', { name: canvas, exact: true });
        await picture.hover({ position: { x: 60, y: 60 } });
        await page.keyboard.press(tool);
        await page.mouse.down();
        await picture.hover({ position: { x: 160, y: 140 } });
        await page.mouse.up();
        await button(/^Done, with/).click();
      }
      async function toSend() {
        if ((await script.status()).pool < 40) return false;
        await withRanking();
        await button('Send this batch').click();
        return true;
      }

      const moves = {
        exclude: () => onAnImage(() => page.keyboard.press('x')),
        async keep() {
          // The smallest budget has room for these.
          if ((await script.status()).kept < 3) await onAnImage(() => button('Keep').click());
        },
        label: () =>
          onAnImage(async () => {
            if (!canvas) return type('Label as', oneOf(['bag', 'coat', 'hat']));
            await page.keyboard.press('Enter');
            await labelWhatIsOpen();
            await button('Close the viewer').click();
          }),
        undo: () => onAnImage(() => page.keyboard.press('Control+z')),
        budget: () => withRanking().then(() => type('Budget in images', oneOf(['6', '9', '12']))),
        async price() {
          await withRanking();
          if (canvas) await page.getByLabel('Prices').selectOption('boxes');
          await type(canvas ? 'Each object' : 'Price', oneOf(['0.05', '0,12', '1.5']));
        },
        async send() {
          if (!(await toSend())) return;
          const order = join(home, `order ${random()}`);
          await choose('Export batch', order);
          await expect(button('Take labels back')).toBeVisible();
          unanswered.push(order);
        },
        async labelABatch() {
          if (!(await toSend())) return;
          await button('Label this batch myself').click();
          if (!canvas) await page.getByLabel('How to label').selectOption('singly');
          await expect(page.getByRole('group', { name: 'Image', exact: true })).toBeVisible();
          await labelWhatIsOpen();
          await expect.poll(async () => (await ledger()).batches[0].returned).toBe(1);
          await button('Close').click();
        },
        async receive() {
          const order = unanswered.pop();
          await step('Labels back');
          if (!order) return;
          const rows = filesIn(join(order, 'images')).map(
            (file, place) => `${file},${place === 1 ? '' : answer}`,
          );
          await choose('Choose the results', write(`${order}.csv`, ['file,label', ...rows].join('\n')));
          await button('Accept').click();
          await expect(region('Accepted')).toBeVisible();
        },
        async unplugOrPlug() {
          await step('Pool');
          const places = [disk, `${disk}, unplugged`];
          renameSync(...(existsSync(disk) ? places : places.toReversed()));
        },
        look: () => step(oneOf(['Label', 'Labels back', 'Results'])),
        reload: () => page.reload().then(() => (underWay = 0)),
      };

      const names = range(Number(ROUNDS ?? rounds)).flatMap(() => shuffled(Object.keys(moves), random));
      for (const [turn, name] of [...names, 'receive', 'unplugOrPlug'].entries())
        await test.step(`${turn}: ${name}`, async () => {
          await moves[name]();
          await expect(page.locator('[data-lead]').or(page.getByRole('heading')).first()).toBeVisible();
          await expect(async () => {
            await idle();
            const shown = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('step') ?? 'pool';
            const text = await page.getByRole('main').textContent();
            for (const figure of figuresOf(shown, await script.status(), await ledger(), task))
              expect(text).toContain(figure);
            expect(
              await page.evaluate(
                () => document.activeElement !== document.body && !document.activeElement.disabled,
              ),
            ).toBe(true);
          }).toPass({ timeout: 60_000, intervals: [50] });
          expect(await page.getByRole('alert').allTextContents()).toEqual([]);
        });
      // The script's status, which the walk was held to, is the command's.
      expect(JSON.parse(labelpick(['status', project, '--json']).stdout)).toEqual(await script.status());
      await script.close();
    },
  );
