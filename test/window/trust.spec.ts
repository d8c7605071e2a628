// What is on the screen is what the project holds, and a key or a click acts on the image that the user means.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readCsv, write } from '../support/files';
import { cutOff, openedProject } from '../support/opened-project';
import { namesIn, test } from '../support/window-test';

const hasFocus = (page) =>
  page.evaluate(() => document.activeElement !== document.body && !document.activeElement.disabled);

test('selecting, with slips of the hand', { tag: '@browser' }, async ({ host, home }) => {
  const { page, choose } = host;
  await test.step('a name that cannot be keeps its dialog', async () => {
    await page.getByRole('button', { name: 'New project' }).click();
    await page.getByLabel('Name').fill('Trash 12/27');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('A name cannot have "/"');
    await page.keyboard.press('Escape');
    await expect.poll(() => hasFocus(page)).toBe(true);
  });
  const { script, button, region, grid, step, type } = await openedProject(host, home, {
    pool: 560,
    labeled: 60,
  });
  const lead = page.locator('[data-lead]');

  await test.step('undo returns to the image that it undid', async () => {
    await expect(lead).toHaveText(
      '560 images could be sent for labeling. Your 60 labels will guide the choice.',
    );
    const [first, second] = await namesIn(grid, 2);
    await grid.press('Enter');
    const viewer = page.getByRole('dialog', { name: 'Viewer' });
    await expect(viewer.locator('[data-autofocus]')).toBeFocused();
    await page.keyboard.press('1');
    await expect(page.getByText('61 labeled')).toBeAttached();
    for (const key of ['Control+z', '2']) await page.keyboard.press(key);
    const meant = (
      await viewer.getByRole('group', { name: 'Give a class' }).getByRole('button').nth(1).textContent()
    ).slice(1);
    await expect(button(`Undo: Label 1 image as ${meant}`, viewer)).toBeVisible();
    await expect(viewer.getByRole('status').first()).toContainText(`1 of 559 · ${second}`);
    await page.keyboard.press('Escape');
    expect(await namesIn(grid, 5)).not.toContain(first);
  });

  await test.step('a double click excludes one image', async () => {
    await button('Never send', region('Details')).dblclick({ delay: 150 });
    await expect(page.getByText('558 images to choose from')).toBeVisible();
    await page.keyboard.press('Control+z');
    await expect(page.getByText('559 images to choose from')).toBeVisible();
  });

  await test.step('a threshold is saved once for a run of keys, and its dialog gives the focus back', async () => {
    await page.getByRole('tab', { name: 'Health' }).click();
    await button('Threshold').first().click();
    const saves = [];
    page.on('request', (request) => request.url().includes('setThreshold') && saves.push(request));
    await page.getByRole('slider').evaluate((slider) => {
      for (let press = 0; press < 8; press++)
        slider.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
    });
    await page.keyboard.press('Escape');
    await expect.poll(() => hasFocus(page)).toBe(true);
    await expect.poll(() => saves.length).toBe(1);
  });

  await test.step('a typed figure is refused and not mended, and an error goes with its cause', async () => {
    await step('Select');
    await type('Budget in images', '2.5');
    await expect(page.getByRole('alert')).toHaveText('Type a whole number.');
    await type('Budget in images', '20');
    await type('Test sample', '5');
    await button('Rank the pool').press('Enter');
    await expect(lead).toHaveText(/^These 20 should raise accuracy by about \d+ points?, from \d+ to \d+%\./);
    await expect(grid).toBeFocused();
    await type('Test sample', '30');
    await expect(page.getByRole('alert')).toContainText('too few');
    await type('Budget in images', '25');
    await expect(page.getByRole('alert')).toBeHidden();
    await expect(page.getByText('25 of 559 images')).toBeVisible();
  });

  await test.step('a budget that a script has changed shows in both steps', async () => {
    await expect.poll(async () => (await script.status()).batches[0].budget).toBe(25);
    await script.select({ budget: 30, testSample: 5 });
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await expect(page.getByText('30 of 559 images')).toBeVisible();
  });

  await test.step('the arrow keys pass over a table of prices, and one that lacks images shows its field', async () => {
    await page.getByLabel('Prices').selectOption('table');
    await expect(page.getByRole('dialog')).toBeHidden();
    await choose('Choose the table', write(join(home, 'prices.csv'), 'path,price\n7.png,0.2'));
    await expect(page.getByRole('alert')).toContainText('give a price for the rest');
    await page.getByRole('button', { name: 'Give a price' }).click();
    await expect(page.getByLabel('If unlisted')).toBeFocused();
    await type('If unlisted', '0,10');
    await expect(page.getByText(/30 of 559 images · 3\.[01]0/)).toBeVisible();
  });

  await test.step('Why counts the selected images, and the map has the unranked too', async () => {
    await page.getByRole('tab', { name: 'Why' }).click();
    await expect(region('Why this batch')).toContainText(/The 25 images for 2\.[56]0 that were selected/);
    await expect(page.getByRole('heading', { name: 'Coverage' })).toHaveCount(1);
    const row = region('Class mix').getByRole('row').nth(1);
    const share = parseFloat(await row.getByRole('cell').first().textContent());
    await row.getByRole('button').click();
    await expect(page.getByRole('group', { name: 'Filters' })).toContainText(
      `${Math.round(share / 4)} image`,
    );
    await button('Clear all').press('Enter');
    await expect.poll(() => hasFocus(page)).toBe(true);
    await page.getByRole('tab', { name: 'Map' }).click();
    await expect(page.getByRole('group', { name: 'Legend' })).toHaveText('Not picked(529)In the batch(30)');
  });

  await test.step('nothing is cut off in a narrow window with large text', async () => {
    await page.setViewportSize({ width: 960, height: 640 });
    await page.evaluate(() => (document.documentElement.style.fontSize = '125%'));
    for (const view of ['Why', 'Grid']) {
      await page.getByRole('tab', { name: view }).click();
      await expect(view === 'Why' ? region('Class mix') : grid).toBeVisible();
      expect(await cutOff(page)).toEqual([]);
    }
    for (const [name, shown] of [
      ['Pool', /could be sent/],
      ['Label', /Export this batch/],
      ['Labels back', /No batch has gone/],
      ['Results', /give a model/],
    ]) {
      await step(name);
      await expect(lead).toHaveText(shown);
      expect(await cutOff(page)).toEqual([]);
    }
  });

  await test.step('excluding everything leaves Undo', async () => {
    await step('Select');
    await page.getByRole('tab', { name: 'Map' }).click();
    for (const key of ['Control+a', 'x']) await page.getByRole('application').press(key);
    await expect(page.getByText('There is nothing to choose from')).toBeVisible();
    await button('Undo').click();
    await expect(page.getByText('30 of 559 images')).toBeVisible();
  });
  await script.close();
});

test('settling more conflicts than fit at first', async ({ host, home }) => {
  const { page, choose } = host;
  const order = join(home, 'order');
  const { script, button, region, step } = await openedProject(
    host,
    home,
    { pool: 20, labeled: 20 },
    async (project) => {
      const { picks } = await project.select({ budget: 8, strategy: 'random' });
      await project.export({ format: 'folder', out: order });
      await project.add({
        labels: write(
          join(home, 'own.csv'),
          ['path,label', ...picks.map(({ path }) => `${path},coat`)].join('\n'),
        ),
      });
    },
  );
  await script.close();
  await step('Labels back');
  await choose(
    'Choose the results',
    write(
      join(home, 'answers.csv'),
      ['key,label', ...readCsv(join(order, 'batch.csv')).map(({ key }) => `${key},bag`)].join('\n'),
    ),
  );
  await button('Accept').click();
  const disputes = region('For you to settle');
  await button('Show the other 2').click();
  await button('Enlarge the image').last().click();
  await expect(page.getByRole('dialog', { name: 'Viewer' })).toBeVisible();
  await button('Close the viewer').click();

  await disputes.getByRole('combobox').first().press('ArrowDown');
  await page.keyboard.press('Escape');
  await expect(button('Nothing to undo')).toBeVisible();
  for (let left = 8; left > 0; left--) {
    await expect(button(`${left} conflicting`)).toBeVisible();
    await button('Keep your label').first().press('Enter');
  }
  await expect(page.locator('[data-lead]')).toHaveText('8 of the 8 labels that you ordered are back.');
  await expect(button(/conflicting/)).toBeHidden();
  await button('Undo: Label 1 image as coat').click();
  await expect(disputes.getByRole('group')).toHaveCount(1);
});
