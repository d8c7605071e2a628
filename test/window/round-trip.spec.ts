import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { filesIn, originalsOf, write, writeDataset } from '../support/files';
import { deliver } from '../support/vendors';
import { addLabels, expectAccessible, test } from '../support/window-test';

test(
  'the whole job, through to a second batch',
  { tag: '@browser' },
  async ({ host: { page, choose }, home }) => {
    const { project, pool, labels } = await writeDataset(home, { pool: 120, labeled: 60 });
    const [first, second] = [join(home, 'order 1'), join(home, 'order 2')];
    const button = (name) => page.getByRole('button', { name, exact: true });
    const region = (name) => page.getByRole('region', { name, exact: true });
    const type = async (label, text) => {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };

    await test.step('a batch with a test sample and checks goes to Label Studio', async () => {
      await choose('New project', project);
      await page.getByText('Labels back').click();
      await expect(page.getByText('No labels are on their way')).toBeVisible();
      await page.getByText('Pool', { exact: true }).click();
      await choose('Choose the pool folder', pool);
      await addLabels({ page, choose }, 'Add class folders', labels);
      await expect(page.getByText('60 labeled')).toBeVisible();
      await button('Select images').click();
      await type('Budget in images', '20');
      await page.getByLabel('Prices').selectOption('flat');
      await type('Test sample', '3');
      await type('Check images', '2');
      await button('Rank the pool').click();
      await expect(page.getByRole('option').filter({ hasText: 'Test sample' })).toHaveCount(3);
      await expect(page.getByText('18 of 120 images and 2 check images · 1.00')).toBeVisible();
      await button('Send this batch').click();
      await expect(region('Batch 1')).toContainText('20 images for 1.00');
      await page.getByRole('radio', { name: 'Label Studio' }).check();
      await expectAccessible(page);
      await choose('Export batch', first);
      await expect(region('Batch 1')).toContainText('Exported');
      await expectAccessible(page);
      expect(existsSync(join(project, 'reports/batch-1.html'))).toBe(true);
    });

    await test.step('a wrong file is refused, and a partial delivery is shown before it is accepted', async () => {
      await button('Take labels back').click();
      await choose('Choose the results', write(join(home, 'notes.csv'), 'hello'));
      await expect(page.getByRole('alert')).toContainText('has no header row');

      const names = filesIn(join(first, 'images'));
      const own = (await originalsOf(first, pool)).flatMap((original, place) =>
        original ? names[place] : [],
      );
      const special = [undefined, [null], ['bag', 'coat'], ['<b>hat']];
      const answer = (file) => {
        const place = own.findIndex((name) => file.endsWith(name));
        return place in special ? special[place] : ['bag', 'bag', 'coat'];
      };
      await choose('Choose the results', await deliver(first, ['label-studio', 'export.json'], answer));
      await expect(region('What the file holds')).toContainText(
        /Matched18Skipped1Missing1Unknown0Conflicting1Checks right[01] of 2.*checks? failed/,
      );
      await expect(region('What the file holds')).toContainText('“<b>hat”');
      await expect(region('Batch 1')).toContainText('Returned0');
      await expectAccessible(page);
      await button('Accept').click();
      await expect(region('Batch 1')).toContainText(
        /Sent20Returned18Owed2Spent0.90 of 1.00Checks right[01] of 2/,
      );
    });

    await test.step('the user settles a tie, and exports the dataset', async () => {
      await expectAccessible(page);
      await page.getByRole('button', { name: /^It is coat, as .+ says$/ }).click();
      await expect(region('For you to settle')).toBeHidden();
      await button('See the results').click();
      await choose('Export the dataset', join(home, 'dataset'));
      await expect(page.getByText(/76 images exported to/)).toBeVisible();
    });

    await test.step('the next batch has nothing of the first', async () => {
      await page.getByText('Labels back').click();
      await button('Select the next batch').click();
      await button('Rank the pool').click();
      await expect(page.getByText('18 of 102 images and 2 check images · 1.00')).toBeVisible();
      await button('Send this batch').click();
      await choose('Export batch', second);
      await expect(region('Batch 2')).toContainText('Exported');
      const [before, now] = await Promise.all(
        [first, second].map(async (order) => (await originalsOf(order, pool)).filter(Boolean)),
      );
      expect(now).toHaveLength(18);
      expect(now.filter((name) => before.includes(name))).toEqual([]);
    });
  },
);
