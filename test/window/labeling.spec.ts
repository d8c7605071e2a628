import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from '@playwright/test';
import { range } from 'd3-array';
import { placeToHash } from '../../src/main/api/contract';
import { digest } from '../../src/main/common/digest';
import { integerBelow, seeded } from '../../src/main/compute/random';
import { Annotator, lookAt } from '../support/annotator';
import { fashion, write, writeDataset } from '../support/files';
import { expectAccessible, test } from '../support/window-test';

async function opened({ page }, engine, home, sizes, request) {
  const { project, pool, labels } = await writeDataset(home, sizes);
  const { call, ask } = engine.on(project);
  await call('add', { pool, features: 'builtin', ...(sizes.labeled > 0 && { labels }), ...request });
  return {
    pool,
    call,
    ask,
    show: (step) => page.goto(new URL(page.url()).origin + placeToHash({ project, step })),
    /** In the order of the grid. */
    async saved() {
      const ids = [...new Int32Array(await (await ask('catalogue')).ids.arrayBuffer())];
      return (await ask('annotations', { ids })).map(({ label }) => label);
    },
  };
}

test('the owner labels a batch in grids, through a reload and a failed save, and reviews the suspects', async ({
  host,
  engine,
  home,
}) => {
  const { page } = host;
  const { pool, call, ask, show } = await opened(host, engine, home, { pool: 60, labeled: 100 });
  const garments = await fashion();
  const truths = new Map(
    range(60).map((number) => [
      digest(readFileSync(join(pool, `${number}.png`))),
      garments[600 + number].name,
    ]),
  );
  for (const { name, png } of garments.slice(0, 100)) truths.set(digest(await png), name);
  await call('select', { strategy: 'random', budget: 40, testSample: 2 });
  await show('send');
  await page.getByRole('button', { name: 'Label this batch myself' }).click();
  await page.getByLabel('How to label').selectOption('grid');
  const annotator = new Annotator(page, (source) => truths.get(basename(source)));
  const returned = async () => (await ask('ledger')).batches[0].returned;

  await test.step('Enter twice confirms one screen, and undo takes it back', async () => {
    for (let seen = await lookAt(page); !seen.asked; seen = await lookAt(page))
      await annotator.label(seen.done + 1);
    await expectAccessible(page);
    const { done, tiles } = await lookAt(page);
    await page.evaluate(async () => {
      for (const _ of [0, 1]) {
        document.body.dispatchEvent(
          new KeyboardEvent('keydown', { key: 'Enter', code: 'Enter', bubbles: true }),
        );
        await new Promise((next) => setTimeout(next));
      }
    });
    await expect.poll(returned).toBeGreaterThan(done);
    await page.keyboard.press('Control+z');
    await expect.poll(returned).toBe(done);
    expect((await lookAt(page)).tiles).toEqual(tiles);
  });

  await test.step('what could not be saved outlasts a reload', async () => {
    await page.route('**/api/saveAnswers', (route) => route.abort());
    await annotator.label((await lookAt(page)).done + 1);
    const { done } = await lookAt(page);
    await expect(page.getByRole('alert')).toContainText('Your last answers are not saved yet');
    await page.unrouteAll();
    await page.reload();
    await expect.poll(returned).toBe(done);
  });

  await annotator.label();
  expect(annotator.singles).toBe(6);
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  await expect(page.getByText('No image is out for labeling now.')).toBeVisible();
  const labels = new Map((await ask('marks')).labels);
  const images = await ask('images', { ids: [...labels.keys()] });
  expect(images.map(({ id }) => labels.get(id))).toEqual(images.map(({ hash }) => truths.get(hash)));
  expect(images).toHaveLength(140);
  await page.getByRole('banner').getByText('Labels back').click();
  await expect(page.getByRole('region', { name: 'Pace' })).toContainText(
    /You.* for [1-6] images?.* for 34 images/,
  );

  await test.step('a suspect label is put right in the same grid', async () => {
    const { id } = images.find((image) => labels.get(image.id) === 'trouser' && image.folder !== pool);
    await call('label', { ids: [id], class: 'sneaker' });
    await call('makeSurvey');
    await page.reload();
    await page.getByRole('banner').getByText('Pool').click();
    await page.getByRole('tab', { name: 'Health' }).click();
    await page
      .getByRole('region', { name: 'Suspect labels' })
      .getByRole('button', { name: 'Review them' })
      .click();
    await expect(page.getByRole('region', { name: 'Review of suspect labels' })).toBeVisible();
    await annotator.label();
    await expect.poll(async () => new Map((await ask('marks')).labels).get(id)).toBe('trouser');
  });
});

const NAMES = ['elk', 'fox', 'owl'];
const SLOTS = 4;

async function inViewer(host, engine, home, task, prepare) {
  const { page } = host;
  const project = await opened(host, engine, home, { pool: 6, labeled: 0 }, { task });
  for (const name of NAMES) await project.call('describeClass', { name });
  await prepare?.(project);
  await project.show('pool');
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  async function open() {
    await page.getByRole('listbox').getByRole('option').first().dblclick();
    await expect(viewer.getByRole('button', { name: '3 owl' })).toBeVisible();
    await expect(viewer.locator('img').first()).toBeVisible();
  }
  /** A picture has room for a box in each of a row of slots. */
  async function at(slot, offset) {
    const { x, y, width, height } = await viewer.getByRole('group', { name: 'Boxes' }).boundingBox();
    return [x + ((slot + offset) / SLOTS) * width, y + offset * height];
  }
  async function draw(slot) {
    await page.mouse.move(...(await at(slot, 0.2)));
    await page.mouse.down();
    await page.mouse.move(...(await at(slot, 0.8)), { steps: 2 });
    await page.mouse.up();
  }
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const classesSaved = async () =>
    (await project.saved()).map(
      (label) =>
        label &&
        [
          ...label.tags,
          ...label.objects.map(({ class: name, box }) => `${Math.floor(box.x * SLOTS)} ${name}`),
        ].sort(),
    );
  return { ...project, viewer, open, at, draw, press, classesSaved };
}

for (const task of ['boxes', 'tags'])
  test(
    `any walk through the editor of ${task} saves just what was meant`,
    { tag: '@browser' },
    async ({ host, engine, home }) => {
      const { page } = host;
      const { open, at, draw, press, classesSaved } = await inViewer(host, engine, home, task);
      // Every image stays in the list, and the engine is slower than the keys.
      await page.getByRole('button', { name: 'Filter', exact: true }).click();
      await page.getByLabel('Show', { exact: true }).selectOption('all');
      await press('Escape');
      await open();
      await page.route('**/api/{label,annotations}', (route) =>
        setTimeout(() => route.continue().catch(() => {}), 40),
      );

      const random = seeded(Number(process.env.SEED ?? 0), task);
      const below = (limit) => integerBelow(limit, random);
      /** By image: what is saved, and the states of what is on the screen. A state is a class for each slot or tag. */
      const saved = Array(6).fill(null);
      const drafts = saved.map(() => undefined);
      let [place, pen, chosen, isPicked] = [0, 'elk', undefined, false];
      const draft = () => (drafts[place] ??= { past: [], now: saved[place] ?? {}, future: [] });
      const change = (parts) =>
        (drafts[place] = {
          past: [...draft().past, draft().now],
          now: { ...draft().now, ...parts },
          future: [],
        });
      const partsOf = (state) =>
        state &&
        Object.entries(state)
          .flatMap(([key, name]) => (name ? (task === 'boxes' ? `${key} ${name}` : name) : []))
          .sort();
      async function go(to) {
        if (to === place) return;
        const [now, before] = [draft().now, saved[place] ?? {}].map((state) => partsOf(state).join());
        if (now && now !== before) saved[place] = draft().now;
        // An emptied image is kept as it was left, so it is put back before the walk goes on.
        if (!now && before) await page.getByRole('button', { name: 'Discard the changes' }).click();
        drafts[place] = undefined;
        // The arrows would move a chosen box.
        await unchoose();
        await press(to > place ? 'ArrowRight' : 'ArrowLeft');
        [place, chosen, isPicked] = [to, undefined, false];
      }
      /** Where an undo leaves the choice is not the person's to foresee, so they click it away. */
      async function unchoose() {
        if (task === 'boxes') await page.mouse.click(...(await at(0, 0.05)));
        [chosen, isPicked] = [undefined, false];
      }

      const steps = {
        async digit() {
          const number = below(3);
          pen = NAMES[number];
          if (task === 'tags') change({ [pen]: draft().now[pen] ? undefined : pen });
          else if (isPicked) change({ [chosen]: pen });
          await press(String(number + 1));
        },
        async point() {
          const slot = below(SLOTS);
          if (task === 'tags') return steps.digit();
          [chosen, isPicked] = [slot, Boolean(draft().now[slot])];
          if (isPicked) {
            await expect(page.getByRole('group', { name: 'Boxes' }).getByRole('button')).toHaveCount(
              partsOf(draft().now).length,
            );
            return page.mouse.click(...(await at(slot, 0.5)));
          }
          change({ [slot]: pen });
          await draw(slot);
        },
        async remove() {
          if (chosen !== undefined) change({ [chosen]: undefined });
          [chosen, isPicked] = [undefined, false];
          await press('Delete');
        },
        async undo() {
          const { past, now, future } = draft();
          if (past.length === 0) return;
          drafts[place] = { past: past.slice(0, -1), now: past.at(-1), future: [...future, now] };
          await press('Control+z');
          await unchoose();
        },
        async redo() {
          const { past, now, future } = draft();
          if (future.length === 0) return;
          drafts[place] = { past: [...past, now], now: future.at(-1), future: future.slice(0, -1) };
          await press('Control+Shift+z');
          await unchoose();
        },
        async done() {
          [saved[place], drafts[place]] = [draft().now, undefined];
          [place, chosen, isPicked] = [Math.min(5, place + 1), undefined, false];
          await press('Enter');
        },
        back: () => go(Math.max(0, place - 1)),
        on: () => go(Math.min(5, place + 1)),
      };
      const choices = [
        'digit',
        'digit',
        'point',
        'point',
        'point',
        'remove',
        'undo',
        'undo',
        'redo',
        'done',
        'done',
        'back',
        'back',
        'back',
        'on',
      ];
      for (const _ of range(4)) {
        for (const _ of range(Number(process.env.MOST_STEPS ?? 40)))
          await steps[choices[below(choices.length)]]();
        await expect.poll(classesSaved, { timeout: 30_000 }).toEqual(saved.map(partsOf));
      }
      expect(saved.filter(Boolean).length).toBeGreaterThan(1);
    },
  );

test('the editor saves no guess that was only looked at, and loses no box', async ({
  host,
  engine,
  home,
}) => {
  const { page } = host;
  const detections = range(6).map((number) => ({
    file: `${number}.png`,
    detections: [{ category: '1', conf: 0.9, bbox: [0.05, 0.2, 0.15, 0.6] }],
  }));
  const predictions = write(
    join(home, 'found.json'),
    JSON.stringify({ detection_categories: { 1: 'owl' }, images: detections }),
  );
  const { viewer, open, draw, press, classesSaved } = await inViewer(
    host,
    engine,
    home,
    'boxes',
    ({ call }) => call('add', { predictions }),
  );
  const [boxes, bar] = [
    viewer.getByRole('group', { name: 'Boxes' }).getByRole('button'),
    page.getByRole('group', { name: 'Not saved' }),
  ];
  const labels = async () => (await classesSaved()).filter(Boolean);

  await open();
  await viewer.getByRole('button', { name: 'Start from the model’s' }).click();
  await press('Escape');
  await bar.getByRole('button', { name: 'Discard them' }).click();
  await open();
  await draw(1);
  await press('Delete', 'ArrowRight');

  await page.route('**/api/label', (route) => route.abort());
  await draw(2);
  await press('Enter');
  await expect(viewer.getByRole('alert')).toContainText('The engine does not answer');
  await page.unrouteAll();
  await page.reload();
  expect(await labels()).toEqual([]);
  await expect(bar).toContainText('1 image');
  await bar.getByRole('button', { name: 'Show them' }).click();
  await expect(boxes).toHaveCount(1);
  await press('Enter', 'Enter');
  await expect.poll(labels).toEqual([['2 elk']]);
  await press('Control+z');
  await expect.poll(labels).toEqual([]);
  await press('Control+Shift+z');
  await expect.poll(labels).toEqual([['2 elk']]);
});

test('a selection takes a second tag, a typed name is not completed, and Done settles a tie', async ({
  host,
  engine,
  home,
}) => {
  const { page } = host;
  const { viewer, call, ask, show, press, classesSaved } = await inViewer(
    host,
    engine,
    home,
    'tags',
    (project) => project.call('describeClass', { name: 'crocodile_head' }),
  );
  await page.getByRole('button', { name: 'Filter', exact: true }).click();
  await page.getByLabel('Show', { exact: true }).selectOption('pool');
  await press('Escape');
  await page.getByRole('listbox').getByRole('option').nth(1).click();
  for (const [typed, key, tags] of [
    ['crocodile', 'Enter', ['crocodile']],
    ['f', 'Tab', ['crocodile', 'fox']],
  ]) {
    await press('l', ...typed, key);
    await expect(page.getByRole('group', { name: 'Tags' }).getByRole('checkbox')).toHaveCount(tags.length);
    expect(await classesSaved()).toEqual([null, tags, null, null, null, null]);
  }

  for (const [annotator, tag] of [
    ['Ana', 'elk'],
    ['Bo', 'owl'],
  ])
    await call('receive', {
      annotator,
      file: write(join(home, `${annotator}.csv`), `path,label\n0.png,${tag}`),
    });
  await show('receive');
  await page.reload();
  await expect(page.getByRole('button', { name: 'It is owl, as Bo says' })).toBeVisible();
  await page.getByRole('button', { name: 'Label it yourself' }).click();
  await viewer.getByRole('button', { name: 'Done, with 1 tag' }).click();
  await expect.poll(async () => (await ask('ledger')).conflicts).toEqual([]);
  expect((await classesSaved())[0]).toEqual(['elk']);
});
