// Steps that are taken out of order, or faster than the page changes.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readCsv, write } from '../support/files';
import { cutOff, openedProject } from '../support/opened-project';
import { test } from '../support/window-test';

test('the Select step keeps what was asked for', { tag: '@browser' }, async ({ host, home }) => {
  const { page, choose } = host;
  const { script, button, region, grid, step, type } = await openedProject(
    host,
    home,
    { pool: 560, labeled: 100 },
    (own) => own.select({ budget: 20, price: '0.05', want: ['bag'] }),
  );
  await script.close();
  await page.setViewportSize({ width: 960, height: 600 });
  await step('Select');

  await test.step('what is wanted outlasts a strategy that cannot heed it', async () => {
    await page.getByLabel('Strategy').selectOption('facility');
    await expect(page.getByText('This strategy cannot find more of bag')).toBeVisible();
    await expect(button('Send this batch')).toBeEnabled();
    const request = page.waitForRequest('**/api/select');
    await page.getByLabel('Strategy').selectOption('auto');
    expect((await request).postData()).toContain('"want":["bag"]');
    await expect(button('Send this batch')).toBeEnabled();
  });

  await test.step('what is selected on the map is all selected in the grid', async () => {
    await page.getByRole('tab', { name: 'Map' }).click();
    await page.getByRole('button', { name: /^Not picked/ }).click();
    await expect(page.getByText('540 images selected')).toBeVisible();
    await page.getByRole('tab', { name: 'Grid' }).click();
    await expect(grid).toBeVisible();
    await expect(page.getByText('540 images selected')).toBeVisible();
  });

  await test.step('the end of a list is marked', async () => {
    await grid.press('End');
    await expect(page.getByText('The end of 560 images')).toBeAttached();
    await grid.press('Enter');
    await expect(page.getByText('The last of this list')).toBeVisible();
    await expect(button('Next image')).toBeDisabled();
    await button('Close the viewer').click();
  });

  await test.step('a rehearsal that makes way says so, and its table fits a small window', async () => {
    await page.getByRole('tab', { name: 'Rehearsal' }).click();
    await page.route('**/api/rehearse', () => {}, { times: 1 });
    await button('Rehearse').click();
    await page.getByLabel('Strategy', { exact: true }).selectOption('facility');
    await expect(page.getByText('Rehearsing was stopped')).toBeVisible();
    await button('Rehearse').click();
    const table = region('Gain over random').getByRole('table');
    await expect(table).toBeVisible();
    expect(await table.evaluate((own) => own.offsetWidth - own.closest('[tabindex]').clientWidth)).toBe(0);
    expect(await cutOff(page)).toEqual([]);
  });

  await test.step('after a refused table of prices, the figures are those of the batch', async () => {
    await page.getByLabel('Prices').selectOption('table');
    await choose('Choose the table', write(join(home, 'prices.csv'), 'path,price\nnone.png,0.2'));
    await expect(page.getByRole('alert')).toContainText('No price');
    await type('Budget in images', '5');
    await expect(page.getByLabel('Budget in images')).toHaveValue('20');
    await expect(page.getByText('These prices are not in use')).toBeVisible();
    await expect(page.getByText('20 of 560 images · 1.00')).toBeVisible();
    await page.getByLabel('Prices').selectOption('flat');
    await expect(page.getByText('These prices are not in use')).toBeHidden();
  });

  await test.step('the first click after typing counts', async () => {
    await page.getByLabel('Test sample', { exact: true }).fill('4');
    await button('Send this batch').click({ delay: 100 });
    await expect(region('Batch 1')).toContainText('a test sample of 4');
  });

  await test.step('pre-labels that cannot go are not left out in silence', async () => {
    await page.getByLabel('Add the model’s guesses').check();
    await page.getByRole('radio', { name: 'Ground Truth' }).check();
    await expect(page.getByText('no pre-labels, since this format has no place for them')).toBeVisible();
  });
});

test('labels are taken, undone and restored with hasty clicks', async ({ host, home }) => {
  const { page, choose } = host;
  const order = join(home, 'order');
  const { script, button, region, step } = await openedProject(
    host,
    home,
    { pool: 40, labeled: 20 },
    async (own) => {
      await own.select({ budget: 4, strategy: 'random' });
      await own.export({ format: 'folder', out: order, examples: 1 });
    },
  );
  await script.close();

  await test.step('a double click on Accept does not reach the grid under it', async () => {
    await choose('Add a table', write(join(home, 'own.csv'), 'path,label\n39.png,hat'));
    await page
      .getByRole('main')
      .evaluate((main) => main.addEventListener('mousedown', () => (main.dataset.isReached = '')));
    await button('Accept').dblclick({ delay: 150 });
    await expect(page.getByText('21 labeled')).toBeVisible();
    await expect(page.getByRole('main')).not.toHaveAttribute('data-is-reached');
  });

  await test.step('a class is deleted after a preview', async () => {
    await button('Edit the classes').click();
    await button('Delete hat').click();
    await expect(page.getByRole('dialog', { name: /^Delete the class/ })).toContainText(
      '1 label will change',
    );
    await button('Delete the class').click();
    await expect(button('Delete the class')).toBeHidden();
    await expect(button('Delete hat')).toBeHidden();
    await page.getByRole('dialog', { name: 'Classes' }).getByRole('button').first().click();
    await expect(page.getByText('20 labeled')).toBeVisible();
  });

  await step('Label');
  await expect(region('Batch 1')).toContainText(/With its \d+ examples, \d+ images have gone out/);
  await step('Labels back');
  const rows = readCsv(join(order, 'batch.csv')).map(({ key }) => `${key},bag`);
  await choose('Choose the results', write(join(home, 'answers.csv'), ['key,label', ...rows].join('\n')));
  await page.getByLabel('Annotator', { exact: true }).fill('A');
  await button('Accept').click({ delay: 100 });
  const lead = page.locator('[data-lead]');
  for (const [action, back] of [
    ['Undo', 0],
    ['Restore', 4],
  ]) {
    await button(`${action} answers.csv, by A`).click();
    await expect(button(`${action} the delivery`)).toHaveAttribute('aria-disabled', 'false');
    await button(`${action} the delivery`).click();
    await expect(lead).toContainText(`${back} of the 4 labels`);
  }
});
