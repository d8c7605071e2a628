import { join } from 'node:path';
import { expect } from '@playwright/test';
import { filesIn, originalsOf, write, writeDataset } from '../support/files';
import { addLabels, namesIn, test } from '../support/window-test';

test.use({ ownHost: {} });

test(
  'from a folder of images to an exported batch',
  { tag: '@every-host' },
  async ({ host: { page, choose }, home }) => {
    const { project, pool, labels } = await writeDataset(home, { pool: 700, labeled: 100 });
    write(join(pool, '<b>broken.jpg'), '');
    const button = (name) => page.getByRole('button', { name, exact: true });
    const job = page.getByRole('region', { name: 'Running job' });
    const grid = page.getByRole('listbox', { name: 'Ranked images' });
    const firstNames = () => namesIn(grid, 10);
    const type = async (label, text) => {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };

    await test.step('the pool and the labels', async () => {
      await choose('New project', project);
      await choose('Choose the pool folder', join(home, 'nowhere'));
      await expect(page.getByRole('alert')).toContainText('nowhere does not exist');
      await choose('Choose the pool folder', pool);
      await addLabels({ page, choose }, 'Add class folders', labels);
      await expect(page.getByText('700 images to choose from · 100 labeled')).toBeVisible();
      await expect(page.getByRole('list', { name: 'Classes' }).getByRole('listitem')).toHaveCount(10);
      await expect(page.getByRole('listbox').locator('img').first()).toHaveJSProperty('naturalWidth', 28);
      await button('1 skipped').click();
      await expect(page.getByRole('dialog')).toContainText('<b>broken.jpgThe file is empty.');
      await page.keyboard.press('Escape');
    });

    await test.step('ranking, cancelled once', async () => {
      await button('Select images').click();
      await type('Budget in images', '10');
      await page.getByLabel('Strategy').selectOption('dulo');
      // Its blocks are random, so their size shows in the first picks.
      await button('Advanced').click();
      await page.getByLabel('Utility model', { exact: true }).selectOption('deepsets');
      await button('Rank the pool').click();
      await expect(job).toContainText(/Training small models on subsets.* of 4,000/);
      await button('Cancel').click();
      await expect(job).toBeHidden();
      await expect(page.getByRole('alert')).toBeHidden();
      await type('Subsets', '400');
      await button('Rank the pool').click();
      await expect(grid).toContainText('The budget of 10 images ends here');
      await expect(page.getByRole('img', { name: 'Expected accuracy against budget' })).toBeVisible();
      expect(await grid.getByRole('option').count()).toBeLessThan(200);
    });

    await test.step('the budget moves without ranking again', async () => {
      await expect(job).toBeHidden();
      const requests = [];
      page.on('request', (request) => requests.push(new URL(request.url()).pathname));
      await page.getByRole('slider', { name: 'Budget' }).press('ArrowRight');
      await page.keyboard.press('ArrowRight');
      await expect(grid).toContainText('The budget of 12 images ends here');
      await expect(grid.locator('[role=option]:not([data-dimmed])')).toHaveCount(12);
      expect(requests).not.toContain('/api/select');
    });

    await test.step('the keyboard walks the grid', async () => {
      await grid.press('ArrowRight');
      await expect(page.getByRole('region', { name: 'Details' })).toContainText(/Rank 2.*In the batchYes/);
      await grid.press('End');
      await expect(page.getByRole('region', { name: 'Details' })).toContainText(/Rank 510.*In the batchNo/);
      await grid.press('Home');
      await expect(grid).toContainText('ends here');
    });

    await test.step('another block size gives another order', async () => {
      const before = await firstNames();
      await type('Block size', '50');
      await expect.poll(firstNames).not.toEqual(before);
    });

    await test.step('the export is what the window showed', async () => {
      const shown = await firstNames();
      const order = join(home, 'order');
      await button('Send this batch').click();
      await choose('Export batch', order);
      await expect(page.getByRole('region', { name: 'Batch 1' })).toContainText('Batch 1: 12 imagesExported');
      expect(filesIn(join(order, 'images'))).toHaveLength(12);
      expect((await originalsOf(order, pool)).slice(0, 10)).toEqual(shown);
    });

    await test.step('the project is among the recent ones', async () => {
      await button('Close the project').click();
      await page
        .getByRole('navigation', { name: 'Recent projects' })
        .getByRole('button', { name: /^shop/ })
        .click();
      await expect(page.getByText('688 images to choose from · 100 labeled · 12 pending')).toBeVisible();
    });
  },
);

test(
  'a budget in money, with each kind of price, and a baseline',
  { tag: '@browser' },
  async ({ host: { page, choose }, home }) => {
    const { project, pool, labels } = await writeDataset(home, { pool: 200, labeled: 100 });
    const grid = page.getByRole('listbox', { name: 'Ranked images' });
    const type = async (label, text) => {
      await expect(page.getByRole('region', { name: 'Running job' })).toBeHidden();
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };
    await choose('New project', project);
    await choose('Choose the pool folder', pool);
    await addLabels({ page, choose }, 'Add class folders', labels);
    await expect(page.getByText('100 labeled')).toBeVisible();
    await page.getByRole('button', { name: 'Select images' }).click();
    await page.getByRole('button', { name: 'Rank the pool' }).click();
    await expect(page.getByRole('img', { name: 'Expected accuracy against budget' })).toBeVisible();
    await expect(grid.getByRole('option').first()).toBeVisible();
    await grid.evaluate((scroller) => scroller.scrollBy(0, scroller.clientHeight));
    await expect(grid).toContainText('The budget of 40 images ends here');
    await grid.evaluate((scroller) => scroller.scrollTo(0, 0));

    await page.getByText('Money', { exact: true }).click();
    await expect(page.getByText('40 of 200 images · 2.00')).toBeVisible();
    await type('Price', '0.07');
    await expect(page.getByText('28 of 200 images · 1.96')).toBeVisible();
    await type('Budget in money', '0.7');
    await expect(grid).toContainText('The budget of 10 images ends here');
    await page.getByRole('slider', { name: 'Budget' }).press('End');
    await expect(page.getByText('200 of 200 images · 14.00')).toBeVisible();

    await type('Budget in money', '1');
    await page.getByLabel('Prices').selectOption('hourly');
    await expect(page.getByText(/An estimate: .* saves about/)).toBeVisible();
    await type('More if unfamiliar', '0');
    await expect(page.getByText('80 of 200 images · 1.00')).toBeVisible();

    await expect(page.getByLabel('Strategy')).not.toContainText('BADGE');
    await page.getByRole('button', { name: 'Advanced' }).click();
    await page.getByLabel('Use a baseline instead').selectOption('badge');
    await page.getByRole('button', { name: 'Send this batch' }).click();
    await expect(page.getByRole('region', { name: 'Batch 1' })).toContainText('80 images for 1.00');
  },
);
