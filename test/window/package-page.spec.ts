// label.html, opened from the disk with no network.
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect } from '@playwright/test';
import { range } from 'd3-array';
import { launch } from 'puppeteer-core';
import { cornersOf } from '../../src/main/domain/labels/box';
import { lookAt, waitIn } from '../support/annotator';
import { filesIn, originalsOf, write, writeDataset } from '../support/files';
import { chromiumHost } from '../support/hosts';
import { lacking } from '../support/lacking';
import { expectAccessible, test } from '../support/window-test';

const CLASSES = ['<img src=x onerror=alert(1)>', '</script><!--'];
const DESCRIPTION = '<b>Not bold</b> & "quoted"';
const BATCH = 10;

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** Each keeps its profile, and is off the network. The tests in both use only what their drivers share. */
const BROWSERS = {
  Chromium: {
    find: chromiumHost.find,
    async open(profile, executablePath, downloads) {
      const context = await chromium.launchPersistentContext(profile, {
        executablePath,
        offline: true,
        reducedMotion: 'reduce',
      });
      const page = await context.newPage();
      page.on('download', (download) => download.saveAs(join(downloads, download.suggestedFilename())));
      return { page, close: () => context.close() };
    },
  },
  // Playwright drives only its own build.
  Firefox: {
    find: () => onPath('firefox', 'firefox-esr'),
    async open(userDataDir, executablePath, downloads) {
      const extraPrefsFirefox = {
        'browser.download.folderList': 2,
        'browser.download.dir': downloads,
        'browser.download.alwaysOpenPanel': false,
      };
      const browser = await launch({
        browser: 'firefox',
        executablePath,
        userDataDir,
        extraPrefsFirefox,
        timeout: 0,
        args: ['--offline'],
      });
      return { page: await browser.newPage(), close: () => browser.close() };
    },
  },
};

const placeOf = (page, element) => waitIn(page, `${element}?.getBoundingClientRect().toJSON()`);

const boxAt = (number) => ({ x: 0.25 * (number % 3), y: 0.25, width: 0.25, height: 0.5 });

/** What picture N truly is, and how a person says so in the single editor. */
const TASKS = {
  classes: {
    labelOf: (number) => ({ tags: [CLASSES[number % 2]], objects: [] }),
    say: (page, number, digitOf) => page.keyboard.press(digitOf(CLASSES[number % 2])),
  },
  tags: {
    labelOf: (number) => ({ tags: CLASSES.filter((_, place) => (number >> place) & 1).sort(), objects: [] }),
    async say(page, number, digitOf) {
      for (const tag of this.labelOf(number).tags) await page.keyboard.press(digitOf(tag));
      await page.keyboard.press('Enter');
    },
  },
  boxes: {
    labelOf(number) {
      const box = Object.fromEntries(
        Object.entries(boxAt(number)).map(([side, share]) => [side, expect.closeTo(share, 1.5)]),
      );
      return { tags: [], objects: number % 4 ? [{ class: CLASSES[number % 2], box }] : [] };
    },
    async say(page, number, digitOf) {
      if (number % 4) {
        const [frame, { x, y, width, height }] = [
          await placeOf(page, `document.querySelector('[aria-label=Boxes]')`),
          boxAt(number),
        ];
        const moveTo = (across, down) =>
          page.mouse.move(
            Math.round(frame.x + 1 + across * frame.width),
            Math.round(frame.y + down * frame.height),
          );
        await page.keyboard.press(digitOf(CLASSES[number % 2]));
        await moveTo(x, y);
        await page.mouse.down();
        await moveTo(x + width, y + height);
        await page.mouse.up();
      }
      await page.keyboard.press('Enter');
    },
  },
  masks: {
    labelOf(number) {
      const { objects } = TASKS.boxes.labelOf(number);
      return { tags: [], objects: objects.map((object) => ({ ...object, outline: [expect.any(Array)] })) };
    },
    async say(page, number, digitOf) {
      if (number % 4) {
        const frame = await placeOf(page, `document.querySelector('[aria-label=Masks]')`);
        for (const key of [digitOf(CLASSES[number % 2]), 'p']) await page.keyboard.press(key);
        for (const [across, down] of cornersOf(boxAt(number)))
          await page.mouse.click(
            Math.round(frame.x + 1 + across * frame.width),
            Math.round(frame.y + down * frame.height),
          );
        await page.keyboard.press('Enter');
      }
      await page.keyboard.press('Enter');
    },
  },
};

async function exported(engine, home, task, { prepare, prelabels } = {}) {
  const { project, pool } = await writeDataset(home, { pool: 40, labeled: 0 });
  const { call, ask } = engine.on(project);
  await call('add', { pool, task, features: 'builtin' });
  for (const name of CLASSES) await call('describeClass', { name, description: DESCRIPTION });
  await prepare?.(call);
  const { picks } = await call('select', { strategy: 'random', budget: BATCH });
  const out = join(home, 'order');
  await call('export', { format: 'folder', out, prelabels });
  const [copies, originals] = [filesIn(join(out, 'images')), await originalsOf(out, pool)];
  return {
    out,
    call,
    address: pathToFileURL(join(out, 'label.html')).href,
    numberOf: (source) => parseInt(originals[copies.indexOf(basename(source))]),
    /** By picture. */
    async labels() {
      const batch = picks.slice(0, BATCH);
      const annotations = await ask('annotations', { ids: batch.map(({ id }) => id) });
      return batch.flatMap(({ path }, place) =>
        annotations[place].label ? [[parseInt(path), annotations[place].label]] : [],
      );
    },
  };
}

function browserFor(name, home) {
  const program = BROWSERS[name].find();
  if (!program) test.skip(true, lacking(`The tests of label.html need ${name} on the PATH.`));
  const [troubles, downloads] = [[], join(home, 'downloads')];
  mkdirSync(downloads);
  let opened;
  return {
    troubles,
    close: () => opened.close(),
    async open(address, profile = 'profile') {
      opened = await BROWSERS[name].open(join(home, profile), program, downloads);
      const { page } = opened;
      page.on('pageerror', ({ message }) => troubles.push(message));
      page.on('dialog', (dialog) => troubles.push(dialog.message()));
      page.on(
        'request',
        (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()),
      );
      await page.goto(address);
      return page;
    },
    /** Moves the file that it saves to this name. */
    async savedAnswers(file) {
      const button = `[...document.querySelectorAll('button')].find((one) => one.textContent === 'Save the answers')`;
      const [{ x, y }, saved] = [await placeOf(opened.page, button), join(downloads, 'answers.json')];
      await opened.page.mouse.click(Math.round(x + 9), Math.round(y + 9));
      await expect(() => JSON.parse(readFileSync(saved, 'utf8'))).toPass({
        intervals: [100],
        timeout: 60_000,
      });
      renameSync(saved, join(home, file));
      return join(home, file);
    },
  };
}

async function start(page) {
  await waitIn(page, `document.activeElement.ariaLabel === 'Your name'`);
  await page.keyboard.type('Ana');
  await page.keyboard.press('Enter');
}

for (const name of Object.keys(BROWSERS))
  for (const [task, way] of Object.entries(TASKS))
    test(
      `${task} in ${name}: half done, reloaded, closed, finished and received`,
      { tag: '@browser' },
      async ({ engine, home }) => {
        const [{ address, call, numberOf, labels }, browser] = [
          await exported(engine, home, task),
          browserFor(name, home),
        ];
        let page = await browser.open(address);
        async function labelUpTo(count) {
          for (let seen = await lookAt(page); seen.done < count; seen = await lookAt(page)) {
            const digitOf = (wanted) =>
              Object.entries(seen.digits).find(([title]) => title.startsWith(wanted))[1];
            await way.say(page, numberOf(seen.single), digitOf);
          }
        }
        async function expectReceived(count) {
          await call('receive', { file: await browser.savedAnswers(`${count}.json`) });
          const received = await labels();
          expect(received).toHaveLength(count);
          expect(received).toEqual(received.map(([number]) => [number, way.labelOf(number)]));
        }

        const table = await waitIn(page, `document.querySelector('table')?.textContent`);
        for (const text of [...CLASSES, DESCRIPTION]) expect(table).toContain(text);
        await start(page);
        await labelUpTo(3);
        await page.reload();
        expect((await lookAt(page)).done).toBe(3);
        await labelUpTo(5);
        await expectReceived(5);
        await browser.close();
        page = await browser.open(address);
        expect((await lookAt(page)).done).toBe(5);
        await labelUpTo(BATCH);
        expect(await waitIn(page, `document.querySelector('h2')?.textContent`)).toBe('All done');
        await expectReceived(BATCH);
        await browser.close();
        expect(browser.troubles).toEqual([]);
      },
    );

test(
  'with pre-labels, boxes are a gallery of crops, and another computer goes on from the saved file',
  { tag: '@browser' },
  async ({ engine, home }) => {
    const boxes = CLASSES.map((name, place) => ({
      category_id: place,
      bbox: [14 * place, 7, 7, 14],
      score: 0.9,
    }));
    const predictions = write(
      join(home, 'detections.json'),
      JSON.stringify({
        images: range(40).map((id) => ({ id, file_name: `${id}.png`, width: 28, height: 28 })),
        categories: CLASSES.map((name, id) => ({ id, name })),
        annotations: range(40).flatMap((image_id) => boxes.map((box) => ({ ...box, image_id }))),
      }),
    );
    const order = await exported(engine, home, 'boxes', {
      prelabels: true,
      prepare: (call) => call('add', { predictions }),
    });
    const browser = browserFor('Chromium', home);
    const [lost] = filesIn(join(order.out, 'images')).slice(-1);
    renameSync(join(order.out, 'images', lost), join(home, lost));
    let page = await browser.open(order.address);
    await expectAccessible(page);
    await start(page);
    const used = new Set([order.numberOf(lost)]);
    /** Marks an image that nothing has happened to yet. */
    const tile = async () => {
      const numbers = (await lookAt(page)).tiles.map(({ sources }) => order.numberOf(sources[0]));
      const place = numbers.findIndex((number) => !used.has(number));
      await page.locator('[data-tile]').nth(place).click();
      used.add(numbers[place]);
      return numbers[place];
    };
    const confirm = () => lookAt(page).then(() => page.keyboard.press('Enter'));

    const [first, second] = [await tile(), await tile()];
    await page.keyboard.press((await lookAt(page)).digits[`${CLASSES[1]}: ${DESCRIPTION}`]);
    await expectAccessible(page);
    await page.reload();
    await expect(page.getByRole('button', { name: /^Image \d+: Deleted/ })).toBeVisible();
    await confirm();
    await confirm();
    await expect(page.getByRole('heading', { name: 'Is any box missing or loose?' })).toBeVisible();
    const third = await tile();
    await confirm();
    expect(order.numberOf((await lookAt(page)).single)).toBe(third);
    await expectAccessible(page);
    const half = await browser.savedAnswers('half.json');
    await browser.close();

    renameSync(join(home, lost), join(order.out, 'images', lost));
    page = await browser.open(order.address, 'other profile');
    await page.getByLabel('Saved answers').setInputFiles(half);
    expect((await lookAt(page)).done).toBe(BATCH - 2);
    for (const _ of range(3)) await confirm();
    await order.call('receive', { file: await browser.savedAnswers('whole.json') });
    await browser.close();

    const changed = { [first]: [CLASSES[1]], [second]: [CLASSES[1], CLASSES[1]] };
    const classes = (await order.labels()).map(([number, { objects }]) => [
      number,
      objects.map((object) => object.class),
    ]);
    expect(classes).toHaveLength(BATCH);
    expect(classes).toEqual(classes.map(([number]) => [number, changed[number] ?? CLASSES]));
    expect(browser.troubles).toEqual([]);
  },
);
