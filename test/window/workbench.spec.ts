import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { labelpick } from '../support/cli';
import { writeDataset, writeFlawedDataset } from '../support/files';
import { expectAccessible, namesIn, test } from '../support/window-test';

function partsOf(page) {
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  const region = (name) => page.getByRole('region', { name, exact: true });
  const grid = page.getByRole('listbox', { name: /images$/ });
  return {
    button,
    region,
    grid,
    details: region('Details'),
    filters: page.getByRole('group', { name: 'Filters' }),
    tab: (name) => page.getByRole('tab', { name }).press('Enter'),
    names: (most) => namesIn(grid, most),
    /** A dialog takes the focus from timers, and keys that come before them are lost. */
    async openedViewer() {
      const viewer = page.getByRole('dialog', { name: 'Viewer' });
      await expect(viewer.locator('[data-autofocus]')).toBeFocused();
      await page.evaluate(() => new Promise((passed) => setTimeout(passed)));
      return viewer;
    },
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

async function open({ page, choose }, { project, pool, labels }) {
  expect(labelpick(['add', project, '--pool', pool, ...(labels ? ['--labels', labels] : [])]).status).toBe(0);
  await choose('Open a project', project);
  return partsOf(page);
}

test('looking at a pool: health, filters, the viewer and the map', async ({ host, home }) => {
  const { page } = host;
  await expectAccessible(page);
  const { button, region, grid, details, filters, tab, names, keys } = await open(
    host,
    await writeFlawedDataset(home, { withoutClass: 'trouser' }),
  );

  await test.step('each finding opens its images', async () => {
    await tab('Health');
    await expect(region('Exact duplicates')).toContainText('in 1 group');
    await expect(region('Class mix')).toContainText('ankle boot');
    await expectAccessible(page);
    await button('Show cluster 1').press('Enter');
    await expect.poll(() => names(1)).toEqual([expect.stringMatching(/^trouser\//)]);
    await tab('Health');
    await button('Show 5 images', region('Blurry')).press('Enter');
    await expect.poll(names).toEqual(Array(5).fill(expect.stringMatching(/^blurry\//)));
    await expect(details).toContainText(/flagged under.*blurry/);
    await expectAccessible(page);
  });

  await test.step('a threshold moves, with examples on both sides', async () => {
    await tab('Health');
    await button('Threshold', region('Odd size')).press('Enter');
    const flagged = page.getByRole('group', { name: 'Flagged', exact: true });
    await expect(flagged.locator('img')).toHaveCount(5);
    await expect(page.getByRole('group', { name: 'Not flagged' }).locator('img')).toHaveCount(8);
    await expectAccessible(page);
    await page.getByRole('slider', { name: 'Threshold' }).press('End');
    await expect(flagged).toContainText('0 images flagged');
    await keys('Escape');
    await expect(region('Nothing found')).toContainText('Odd size');
  });

  await test.step('filters combine, and say when nothing passes', async () => {
    await tab('Grid');
    await button('Filter').press('Enter');
    await page.getByRole('combobox', { name: 'Folder' }).fill('bag');
    await keys('ArrowDown', 'Enter');
    await expect(page.getByText('No image passes these filters')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Flag', { exact: true }).selectOption('any');
    await keys('Escape');
    await expect.poll(() => names(3)).toEqual(Array(3).fill(expect.stringMatching(/^bag\//)));
    await button(/^Remove the filter Folder/).press('Enter');
    await page.getByLabel('Sort').selectOption('noisy');
    await expect.poll(() => names(5)).toEqual(Array(5).fill(expect.stringMatching(/^noisy\//)));
  });

  await test.step('more like this, and the viewer steps through them', async () => {
    await page.getByLabel('Sort').selectOption('groups');
    await expect(grid).toContainText('Group 1');
    await grid.press('s');
    await expect(filters).toContainText('More like this');
    await grid.press('Enter');
    const viewer = await partsOf(page).openedViewer();
    const [, , third] = await names(3);
    await keys('ArrowRight', 'ArrowRight', 'z');
    await expect(viewer).toContainText(new RegExp(`3 of \\d+ · ${third}`));
    await expect(viewer.getByRole('group', { name: 'Image', exact: true }).locator('img')).toHaveJSProperty(
      'naturalWidth',
      28,
    );
    await expectAccessible(page);
    await keys('Escape');
    await expect(grid).toBeFocused();
    await expect(grid.getByRole('option', { selected: true })).toHaveAccessibleName(third);
    await button(/^Remove the filter More/).press('Enter');
  });

  await test.step('the map and the grid share a selection', async () => {
    await tab('Map');
    const map = page.getByRole('application', { name: 'Map of the pool' });
    const picture = () => map.evaluate((canvas) => canvas.toDataURL());
    await page.getByLabel('Colour', { exact: true }).selectOption('quality');
    await button(/^Dark/).press('Enter');
    await expect(details).toContainText(/[5-9] images selected/);
    await expectAccessible(page);

    const { x, y, width, height } = await map.boundingBox();
    await page.keyboard.down('Shift');
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    for (const [across, down] of [
      [width / 2, 5],
      [width / 2, height - 5],
      [5, height - 5],
    ])
      await page.mouse.move(x + across, y + down, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.up('Shift');
    await expect(details).toContainText(/\d{2,3} images selected/);
    const [lassoed] = (await details.textContent()).match(/\d+ images/);

    const before = await picture();
    await map.press('i');
    await expect.poll(picture).not.toBe(before);
    await keys('Home');
    await page.mouse.move(x + 1, y + height / 2);
    for (let across = 1; !(await page.getByRole('tooltip', { name: 'Preview' }).isVisible()); across += 7)
      await page.mouse.move(x + (across % width), y + (across % height));

    await tab('Grid');
    await expect(grid.getByRole('option', { selected: true }).first()).toBeVisible();
    await button('Show only these').press('Enter');
    await expect(filters).toContainText(lassoed);

    await tab('Map');
    await map.press('Escape');
    await expect(details).not.toContainText('images selected');
    const still = await picture();
    await keys('ArrowLeft');
    await expect.poll(picture).not.toBe(still);
    // So far out, the ring holds many images wherever they lie.
    await keys('Home', ...Array(6).fill('o'), 'Space');
    await expect(details).toContainText('images selected');
  });
});

test('deciding on a batch, and asking why', async ({ host, home }) => {
  const { page } = host;
  const { button, region, grid, details, tab, names, keys } = await open(
    host,
    await writeFlawedDataset(home),
  );
  const type = async (label, text) => {
    await expect(region('Running job')).toBeHidden();
    await page.getByLabel(label, { exact: true }).fill(text);
    await keys('Enter');
  };
  await button('Select images').press('Enter');
  await type('Budget in images', '8');
  await expectAccessible(page);
  await button('Rank the pool').press('Enter');
  await expect(details).toContainText(/gain is .* likely .* stands for .* nearest labeled/s);
  const ranked = await names(12);
  await expectAccessible(page);

  await test.step('no button is cut short in the smallest window', async () => {
    const resize = (...size) =>
      host.app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size), size);
    const usual = await page.evaluate(() => [outerWidth, outerHeight]);
    await resize(1, 1);
    await page.waitForFunction(() => outerWidth === 960);
    const cutShort = await page
      .locator('.mantine-Button-label')
      .evaluateAll((labels) =>
        labels.filter((label) => label.scrollWidth > label.clientWidth).map((label) => label.textContent),
      );
    expect(cutShort).toEqual([]);
    await resize(...usual);
  });

  await test.step('keep, never send and undo, from the keyboard', async () => {
    await grid.press('ArrowRight');
    await keys('Shift+ArrowRight', 'x');
    await expect.poll(() => names(10)).toEqual(ranked.toSpliced(1, 2));
    await keys('k');
    await expect.poll(() => names(3)).toEqual([ranked[3], ranked[0], ranked[4]]);
    await expect(page.getByText('8 of 400 images · 1 kept')).toBeVisible();
    await keys('Control+a', 'k');
    await expect(page.getByRole('alert')).toContainText('The budget has room for 8 images');
    await expectAccessible(page);
    await keys('Control+z', 'Control+z');
    await expect.poll(() => names(12)).toEqual(ranked);
    await expect(button('Nothing to undo')).toBeDisabled();
  });

  await test.step('a refusal shows in the viewer too', async () => {
    await grid.press('Home');
    await keys('Enter', ...Array(9).fill('k'));
    await expect(page.getByRole('dialog', { name: 'Viewer' }).getByRole('alert')).toContainText(
      'The budget has room',
    );
    await keys(...Array(8).fill('Control+z'), 'Escape');
    await expect(button('Nothing to undo')).toBeDisabled();
  });

  await test.step('a cap spreads the batch over the folders', async () => {
    await type('Most for each', '1');
    await expect.poll(async () => new Set((await names(8)).map((name) => name.split('/')[0])).size).toBe(8);
  });

  await test.step('why this batch, with the fit of DULO’s model', async () => {
    await tab('Why');
    await expect(region('Flagged')).toContainText(/This batch\d.*Random\d/);
    await expect(page.getByRole('img', { name: 'own score against budget' })).toBeVisible();
    await page.getByLabel('Strategy', { exact: true }).selectOption('dulo');
    await expect(page.getByRole('img', { name: /^How far an image stands in for another/ })).toBeVisible();
    await expectAccessible(page);
    await button('Advanced').press('Enter');

    await page.getByLabel('Utility model', { exact: true }).selectOption('deepsets');
    await expect(page.getByRole('img', { name: 'Accuracy against subset size' })).toBeVisible();
    await expect(region('Running job')).toBeHidden();
    await expectAccessible(page);
  });

  await test.step('finding more of a class', async () => {
    await page.getByLabel('Strategy', { exact: true }).selectOption('auto');
    await expect(page.getByRole('img', { name: 'Accuracy against subset size' })).toBeHidden();
    await tab('Grid');
    const before = await names(8);
    await page.getByRole('combobox', { name: 'Find more of' }).click();
    await page.getByRole('option', { name: 'bag', exact: true }).click();
    await keys('Escape');
    await expect.poll(() => names(8)).not.toEqual(before);
    await expect(page.getByLabel('Aim for')).toBeDisabled();
    await expect(region('Running job')).toBeHidden();
  });

  await test.step('a rehearsal', async () => {
    await tab('Rehearsal');
    await page.getByRole('checkbox', { name: 'Recommended' }).press('Space');
    await button('Rehearse').press('Enter');
    await expect(region('Gain over random').getByRole('rowheader')).toHaveText([
      'Facility location',
      'Margin',
    ]);
    await expect(region('Gain over random')).toContainText('does not prove the gain');
    await expectAccessible(page);
  });
});

test('making the first labels, with none to start from', async ({ host, home }) => {
  const { page } = host;
  const { project, pool } = await writeDataset(home, { pool: 60, labeled: 0 });
  const { button, keys, openedViewer } = await open(host, { project, pool });
  await button('Label some here').press('Enter');
  const viewer = await openedViewer();
  for (const name of ['top', '<i>shoe']) {
    await expect(viewer).toBeVisible();
    await keys('l');
    await page.keyboard.type(name);
    await keys('Enter');
    await expect(viewer.getByRole('group', { name: 'Give a class' })).toContainText(name);
  }
  await keys('2', '1', 'ArrowRight', '1', '2', 'Control+z', 'l', 't', 'Tab');
  await expect(viewer).toContainText(/8 of \d+ · 6 labeled so far/);
  await expectAccessible(page);
  expect(JSON.parse(labelpick(['status', project, '--json']).stdout).classes).toEqual({
    top: 4,
    '<i>shoe': 2,
  });
});

test('a survey that fails says why, and can be tried again', async ({ host, home }) => {
  const { page, choose } = host;
  const { project, pool } = await writeDataset(home, { pool: 20, labeled: 0 });
  labelpick(['add', project, '--pool', pool]);
  for (const lost of [join(project, 'cache.db'), join(pool, '3.png')]) rmSync(lost);
  await choose('Open a project', project);
  const { button, region, tab } = partsOf(page);
  await tab('Health');
  await expect(page.getByText(/3\.png is gone/)).toBeVisible();
  await expectAccessible(page);
  await button('Scan again').press('Enter');
  await expect(region('Class mix')).toContainText('With 20 labels');
});

test('an unplugged pool is said to be away, and is shown by its thumbnails', async ({ host, home }) => {
  const { project, pool } = await writeDataset(home, { pool: 9, labeled: 0 });
  labelpick(['add', project, '--pool', pool]);
  renameSync(pool, join(home, 'elsewhere'));
  await host.choose('Open a project', project);
  await expect(host.page.getByRole('note')).toContainText(`${pool} cannot be found`);
  const preview = partsOf(host.page).details.locator('img').first();
  await expect(preview).toHaveJSProperty('naturalWidth', 28);
});
