import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readCsv } from '../support/files';
import { expectAccessible, test } from '../support/window-test';

test(
  'the sample, from no order to a finished dataset with model labels',
  { tag: '@browser' },
  async ({ host: { page, choose }, home }) => {
    const button = (name) => page.getByRole('button', { name, exact: true });
    const region = (name) => page.getByRole('region', { name, exact: true });
    const step = (name) => page.getByRole('banner').getByText(name, { exact: true }).click();
    const type = async (label, text) => {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };
    async function haveLabeled(batch) {
      await choose('Export batch', join(home, `order ${batch}`));
      await button('Take labels back').click();
      await button('Use the sample’s answers').click();
      await button('Accept').click();
      await expect(region(`Batch ${batch}`)).toContainText('Owed0');
      await button('See the results').click();
    }

    await test.step('the budget moves along a forecast, and a test sample is suggested', async () => {
      await button('Try the sample').click();
      await expect(page.getByText('2,000 images to choose from · 600 labeled')).toBeVisible();
      await expect(page.getByRole('banner')).toContainText(/(CPU|CUDA) · /);
      await button('Select images').click();
      const forecast = page
        .getByRole('group', { name: 'Expected accuracy' })
        .getByText(/This batch \d+% to \d+%/);
      const before = await forecast.textContent();
      await type('Budget in images', '100');
      await expect(forecast).not.toHaveText(before);

      await page.getByLabel('Prices').selectOption('flat');
      await button('Rank the pool').click();
      await button('Set 20 images aside').click();
      await expect(page.getByRole('option').filter({ hasText: 'Test sample' })).toHaveCount(20);
      await button('Send this batch').click();
      await haveLabeled(1);
    });

    await test.step('the outcome stands beside the forecast, and a cell opens its images', async () => {
      await expect(region('Accuracy now')).toContainText('a random test sample of 20 images');
      await expect(page.getByRole('row', { name: /^Batch 1/ })).toHaveText(/6805.00\d+% to \d+%[\d.]+%/);
      await expectAccessible(page);

      const cell = page.getByRole('button', { name: /, rightly: / }).first();
      const images = Number(await cell.textContent());
      await cell.click();
      await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(images);
      await button('Back to the results').click();
    });

    let byModel;
    await test.step('an audit lets the model label, which is shown first and can be undone', async () => {
      await expect(region('Model labels')).toContainText(
        /The audit\d+ images for [\d.]+Labels it should save\d+ of 1,900/,
      );
      await button('Draft the audit').click();
      await haveLabeled(2);
      for (const isUndone of [true, false]) {
        await button('Let the model label').click();
        await expect(page.getByRole('dialog')).toContainText('With 95% confidence, at most');
        byModel = parseInt(await page.getByText('with no label will get one').textContent());
        await button('Accept').click();
        await expect(region('Model labels')).toContainText(`By the model${byModel}`);
        if (!isUndone) break;
        await button('Undo').click();
        await expect(region('Model labels')).toContainText('By the model0');
      }
      await button('Show them').click();
      await expect(page.getByRole('listbox').getByRole('option').first()).toHaveAccessibleDescription(
        /^Labeled by a model, Model: /,
      );
    });

    await test.step('people label the rest, and the dataset tells the two apart', async () => {
      await button('Back to the results').click();
      await step('Select');
      await page.getByRole('slider', { name: 'Budget' }).press('End');
      await button('Rank the pool').click();
      await button('Send this batch').click();
      await haveLabeled(3);
      await expect(region('Model labels')).toContainText('Left0');

      await choose('Export the dataset', join(home, 'dataset'));
      await expect(page.getByText('2,600 images exported to')).toBeVisible();
      const rows = readCsv(join(home, 'dataset/labels.csv'));
      expect(rows.filter((row) => row.label_source === 'model')).toHaveLength(byModel);
    });
  },
);
