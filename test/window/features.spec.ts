import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { range } from 'd3-array';
import { realWeights } from '../support/dinov2';
import { writeNpy } from '../support/feature-files';
import { FIXTURES, write } from '../support/files';
import { clouds } from '../support/numbers';
import { addLabels, expectAccessible, test } from '../support/window-test';

test.describe('as installed', () => {
  test.use({ ownHost: { LABELPICK_FEATURES: '' } });

  test(
    'the window asks before photographs get DINOv2, or any other features',
    { tag: '@browser' },
    async ({ host: { page, choose }, home }) => {
      const weights = realWeights((why) => test.skip(true, why));
      const question = page.getByRole('dialog', { name: 'Set up DINOv2' });
      const choosePool = () => choose('Choose the pool folder', join(FIXTURES, 'images/same-name'));
      await choose('New project', join(home, 'photos.labelpick'));
      await choosePool();
      await expect(question).toContainText(/will not download.*88 MB/);
      await expectAccessible(page);
      await question.getByRole('button', { name: 'Close' }).click();
      await choosePool();
      await question.getByRole('button', { name: 'Use the built-in features' }).click();
      await expect(page.getByText('Colour, edges and texture', { exact: true })).toBeVisible();

      await page.getByRole('button', { name: 'Use DINOv2 instead' }).click();
      await choose('Choose a folder', home);
      await expect(question.getByRole('alert')).toContainText('has no model.safetensors');
      await choose('Choose a folder', dirname(weights));
      await expect(page.getByText('DINOv2-small', { exact: true })).toBeVisible();
      await expect(page.getByRole('button', { name: 'Use DINOv2 instead' })).toBeHidden();
    },
  );
});

test(
  'rows of features are ranked with no images',
  { tag: '@browser' },
  async ({ host: { page, choose }, home }) => {
    const { features, classes } = clouds(200, 8, 3, 1);
    const names = range(200).map((row) => `row ${row}`);
    const labels = ['path,label', ...range(60).map((row) => `${names[row]},${classes[row]}`)].join('\n');
    await choose('New project', join(home, 'rows.labelpick'));
    await page.getByRole('button', { name: 'Change the features' }).click();
    await choose(
      'Your own model or features',
      writeNpy(join(home, 'features.npy'), names, features),
      'menuitem',
    );
    await addLabels({ page, choose }, 'Add a table', write(join(home, 'labels.csv'), labels));
    await expect(page.getByText('140 images to choose from · 60 labeled')).toBeVisible();

    await page.getByRole('button', { name: 'Select images' }).click();
    await page.getByRole('button', { name: 'Rank the pool' }).click();
    await expect(
      page.getByRole('listbox', { name: 'Ranked images' }).getByRole('option').first(),
    ).toContainText(/row \d+/);
  },
);
