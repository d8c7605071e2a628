import { expect } from '@playwright/test';
import { writeDataset } from '../support/files';
import { test } from '../support/window-test';

test('a dropped folder becomes the pool, and the window outlives its engine', async ({
  host: { app, page, choose },
  home,
}) => {
  const { project, pool } = await writeDataset(home, { pool: 9, labeled: 0 });
  await choose('New project', project);
  const { x, y } = await page.getByRole('button', { name: 'Choose the pool folder' }).boundingBox();
  const devTools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devTools.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files: [pool], dragOperationsMask: 1 },
    });
  }
  await expect(page.getByText('9 images to choose from')).toBeVisible();

  const { origin } = new URL(page.url());
  await app.evaluate(() =>
    process
      ._getActiveHandles()
      .find(({ spawnargs }) => spawnargs?.at(-1).endsWith('engine.js'))
      .kill('SIGKILL'),
  );
  await page.waitForURL((url) => url.origin !== origin);
  await expect(page.getByText('9 images to choose from')).toBeVisible();
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
});
