import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openProject } from 'labelpick';
import { write, writeDataset } from '../support/files';
import { expectAccessible, test } from '../support/window-test';

test('the button of a remedy does it, or goes to its control @browser', async ({
  host: { page, choose },
  home,
}) => {
  const { project, pool } = await writeDataset(home, { pool: 30, labeled: 0 });
  const scripted = await openProject(project, { create: true });
  await scripted.add({ pool, task: 'classes' }).finally(() => scripted.close());
  await choose('Open a project', scripted.folder);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const step = (name) =>
    page.getByRole('radiogroup', { name: 'Step' }).getByText(name, { exact: true }).click();
  const names = readdirSync(pool);

  await test.step('a warning in a dialog leads to the control behind it', async () => {
    const rows = ['cat;day', 'cat', 'day'].map((label, row) => `${names[row]},${label}`);
    await choose('Add a table', write(join(home, 'tags.csv'), ['path,label', ...rows].join('\n')));
    await button('Say what a label is').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.evaluate(() => new Promise((settled) => setTimeout(settled, 50)));
    await expect(page.getByLabel('What a label is')).toBeFocused();
  });

  await test.step('a file that cannot be read is offered another encoding', async () => {
    const text = [
      'path,label',
      ...names.slice(0, 4).map((name, row) => `${name},${row % 2 ? 'fox' : 'owl'}`),
    ];
    await choose('Add a table', write(join(home, 'labels.csv'), Buffer.from(text.join('\n'), 'utf16le')));
    await expect(page.getByRole('alert')).toContainText('UTF-16');
    await button('Choose how to read it').click();
    await page.getByLabel('Encoding').selectOption('utf-16le');
    await button('Read it so').click();
    await button('Accept').click();
    await expect(page.getByText('26 images to choose from')).toBeVisible();
  });

  await test.step('a note changes the ranking', async () => {
    await step('Select');
    await button('Rank the pool').click();
    await expect(button('Aim for what is rare')).toBeEnabled();
    await expectAccessible(page);
    await button('Aim for what is rare').click();
    await expect(page.getByLabel('Aim for')).toHaveValue('rare');
    await expect(button('Aim for what is rare')).toBeHidden();
  });

  await test.step('a failure on one step leads to the control on another', async () => {
    renameSync(pool, `${pool} moved`);
    await step('Label');
    await choose('Export batch', join(home, 'order'));
    await expect(page.getByRole('alert')).toContainText('cannot be found');
    await choose('Choose its new place', `${pool} moved`);
    await expect(page.getByRole('group', { name: `${pool} moved` })).toContainText('30 images');
    await expect(page.getByText('cannot be found')).toBeHidden();
  });
});
