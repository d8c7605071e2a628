import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { sort } from 'd3-array';
import { openProject } from 'labelpick';
import { Project } from '../../src/main/store/project';
import { isShared, numbersIn, writePrivatePool } from '../support/private-pool';
import { expectAccessible, namesIn, test } from '../support/window-test';

const numberOf = (name) => Number(/(\d+)\.\w+$/.exec(name)[1]);

test('a rule is given and lifted, a burst is excluded, and just what Send shows is sent', async ({
  host: { page, choose },
  home,
}) => {
  const { project, pool, labels, table } = await writePrivatePool(home);
  const script = await openProject(project, { create: true });
  await script.add({ pool, labels, metadata: [table], features: 'builtin' });
  await script.close();
  await Project.with(project, async ({ db }) =>
    db.exec(`DELETE FROM bursts; INSERT INTO bursts (item_id, first_id)
             SELECT id, min(id) OVER () FROM items WHERE path IN ('open/0.jpg', 'open/2.png', 'open/4.png')`),
  );
  await choose('Open a project', project);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const step = (name) => page.getByRole('banner').getByText(name, { exact: true }).click();
  const [rules, grid] = [page.getByRole('region', { name: 'Rules' }), page.getByRole('listbox')];

  await test.step('a rule marks what it keeps home', async () => {
    await button('Add a rule').click();
    await page.getByRole('checkbox', { name: 'no', exact: true }).check();
    await expectAccessible(page);
    await button('Never send these').click();
    await expect(rules).toContainText('Share=no keeps 18 images home.');
    await expect(page.getByText('12 kept home by a rule')).toBeVisible();
    await expect(grid.getByRole('option', { name: 'open/1.png' })).toHaveAccessibleDescription(
      /A rule keeps it home/,
    );
  });

  await test.step('excluding an image offers its burst', async () => {
    await grid.getByRole('option', { name: 'open/0.jpg' }).click();
    await page.keyboard.press('x');
    await expect(page.getByText('2 more images of it can still be sent')).toBeVisible();
    await page.keyboard.press('b');
    await expect(page.getByText('3 never to send')).toBeVisible();
    await expect(button('Exclude the whole burst')).toBeHidden();
  });

  await test.step('an example is taken out in Send, and another takes its place', async () => {
    await step('Select');
    await page.getByLabel('Budget in images', { exact: true }).fill('5');
    await page.keyboard.press('Enter');
    await button('Rank the pool').click();
    await button('Send this batch').click();
    await page.getByLabel('Examples of each class').fill('1');
    await page.keyboard.press('Enter');
    await expect(page.getByText('5 images and 2 examples will go.')).toBeVisible();
    const first = grid.getByRole('option').first();
    await expect(first).toHaveAccessibleDescription(/Example: (cat|dog)/);
    const [unwanted] = await namesIn(grid);
    await first.click();
    await button('Never send').click();
    await expect.poll(() => namesIn(grid)).not.toContain(unwanted);
    await expectAccessible(page);
    const shown = sort((await namesIn(grid)).map(numberOf));
    await choose('Export batch', join(home, 'order'));
    await expect(button('Export again')).toBeVisible();
    expect((await numbersIn(join(home, 'order'))).all).toEqual(shown);
    expect(shown.filter((number) => isShared(number) && number > 4)).toHaveLength(7);
  });

  await test.step('a table that has changed keeps everything home, until the rule is lifted', async () => {
    appendFileSync(table, '\n');
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await button('Export again').click();
    await expect(page.getByText('The batch has 5 images more, which may no longer be sent.')).toBeVisible();
    await step('Pool');
    const warning = page.getByRole('note').filter({ hasText: 'has changed since it was read' });
    await expect(warning.getByRole('button', { name: 'Scan the folders' })).toBeVisible();
    await button('Show what stays').click();
    await expect(page.getByRole('group', { name: 'Filters' })).toContainText('36 images');
    await button('Lift Share=no').click();
    await page.getByRole('menuitem', { name: 'Lift the rule' }).click();
    await expect(rules).not.toContainText('Share=no');
  });
});
