// What only the desktop window can do.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { realWeights } from '../support/dinov2';
import { electronHost } from '../support/hosts';
import { lacking } from '../support/lacking';
import { openedProject } from '../support/opened-project';
import { test } from '../support/window-test';

test.use({ ownHost: {} });

const SENT_AT_FIRST = 5e6;

test("the steps' keys, the system's dialogs, showing a package, and a download that is cut off", async ({
  home,
}) => {
  const weights = readFileSync(realWeights((why) => test.skip(true, why)));
  const ranges = [];
  const hub = createServer(({ headers: { range } }, response) => {
    if (ranges.push(range) > 1)
      return response.writeHead(206).end(weights.subarray(parseInt(range.slice('bytes='.length))));
    response
      .writeHead(200, { 'content-length': weights.length })
      .write(weights.subarray(0, SENT_AT_FIRST), () => setTimeout(() => response.destroy(), 500));
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  if (!electronHost.find()) test.skip(true, lacking(electronHost.cure));
  const host = await electronHost.open(electronHost.find(), home, {
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    HF_HUB_OFFLINE: '',
    NO_PROXY: '127.0.0.1',
    no_proxy: '127.0.0.1',
  });
  const { app, page } = host;
  const { script, button } = await openedProject(host, home, { pool: 4, labeled: 2 }, (project) =>
    project.select({ budget: 2, strategy: 'random' }),
  );
  await script.close();
  const order = join(home, 'order');

  await test.step('Ctrl and a digit go to a step', async () => {
    await expect(button('Scan again')).toBeVisible();
    for (const [keyCode, name] of [
      ['5', 'Results'],
      ['4', 'Labels back'],
      ['2', 'Select'],
      ['1', 'Pool'],
      ['3', 'Label'],
    ]) {
      await app.evaluate(({ BrowserWindow }, keyCode) => {
        const [window] = BrowserWindow.getAllWindows();
        window.focus();
        window.webContents.sendInputEvent({
          type: 'keyDown',
          keyCode,
          modifiers: [process.platform === 'darwin' ? 'meta' : 'control'],
        });
      }, keyCode);
      await expect(page.getByRole('radio', { name, exact: true })).toBeChecked();
    }
  });

  await test.step('a dialog starts where the last one was, and cancelling it does nothing', async () => {
    await app.evaluate(({ dialog, shell }, order) => {
      globalThis.calls = [];
      dialog.showSaveDialog = async (_, options) => ({
        canceled: globalThis.calls.push(options) === 1,
        filePath: order,
      });
      dialog.showOpenDialog = async (_, options) => ({
        canceled: globalThis.calls.push(options) > 0,
        filePaths: [],
      });
      shell.showItemInFolder = (path) => globalThis.calls.push(path);
    }, order);
    const calls = () => app.evaluate(() => globalThis.calls);
    await button('Export batch').click();
    await expect.poll(calls).toMatchObject([{ defaultPath: join(home, 'shop batch 1') }]);
    await button('Export batch').click();
    await button('Show the package').click();
    await button('Take labels back').click();
    await button('Choose the results').click();
    await expect
      .poll(calls)
      .toMatchObject([
        {},
        {},
        order,
        { properties: ['openFile'], filters: [{ extensions: expect.arrayContaining(['json', 'csv']) }] },
      ]);
  });

  await test.step('the model’s download goes on where it was cut off', async () => {
    await page.getByText('Pool', { exact: true }).click();
    await button('Change the features').click();
    await page.getByRole('menuitem', { name: 'DINOv2, for photographs' }).click();
    await expect(button('Download')).toBeVisible();
    expect(ranges).toEqual([]);
    await button('Download').click();
    await expect(page.getByRole('alert')).toContainText('goes on where it stopped');
    await button('Download').click();
    await expect(page.getByText('DINOv2-small', { exact: true })).toBeVisible();
    expect(ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]/)]);
  });
  await host.close();
  hub.close();
});
