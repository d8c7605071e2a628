import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { labelpick } from '../support/cli';
import { writeDataset } from '../support/files';
import { electronHost } from '../support/hosts';
import { lacking } from '../support/lacking';
import { test } from '../support/window-test';

test.use({ ownHost: {} });

const engineOf = (app) =>
  app.evaluate(
    () => process._getActiveHandles().find(({ spawnargs }) => spawnargs?.at(-1).endsWith('engine.js')).pid,
  );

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
  process.kill(await engineOf(app), 'SIGKILL');
  await page.waitForURL((url) => url.origin !== origin);
  await expect(page.getByText('9 images to choose from')).toBeVisible();
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect(readFileSync(join(home, 'electron/logs/labelpick.log'), 'utf8')).toContain(
    'The engine ended with SIGKILL',
  );
});

test('an engine that cannot start is said so in the window', async ({ home }) => {
  const binary = electronHost.find();
  if (!binary) test.skip(true, lacking(electronHost.cure));
  const { page, close } = await electronHost.open(binary, home, { LABELPICK_NODE: join(home, '<b>no node') });
  await expect(page.getByRole('alert')).toContainText(/cannot start its engine.*<b>no node ENOENT/s);
  await close();
});

test("the engine holds none of Chromium's sockets open", async ({ host: { app, page } }) => {
  test.skip(process.platform !== 'linux', 'The sockets are found in /proc.');
  const socketsOf = (pid) =>
    readdirSync(`/proc/${pid}/fd`)
      .map((descriptor) => statSync(`/proc/${pid}/fd/${descriptor}`, { throwIfNoEntry: false }))
      .filter((file) => file?.isSocket())
      .map(({ ino }) => ino);
  await expect(page.getByRole('button', { name: 'New project' })).toBeVisible();
  const engines = socketsOf(await engineOf(app));
  expect(engines).not.toEqual([]);
  expect(socketsOf(app.process().pid).filter((socket) => engines.includes(socket))).toEqual([]);
});

test('the window and the command line work in one project, and each sees the other', async ({
  host: { page, choose },
  home,
}) => {
  const { project, pool, labels } = await writeDataset(home, { pool: 30, labeled: 24 });
  await choose('New project', project);
  await choose('Choose the pool folder', pool);
  await expect(page.getByText('30 images to choose from')).toBeVisible();
  const neverSend = async () => {
    await page.getByRole('listbox', { name: 'Pool images' }).getByRole('option').first().click();
    await page.keyboard.press('x');
  };
  await neverSend();
  await expect(page.getByText('1 never to send')).toBeVisible();

  const selected = JSON.parse(
    labelpick(['select', project, '--labels', labels, '--budget', '5', '--json']).stdout,
  );
  expect(selected.pool).toBe(29);
  expect(labelpick(['export', project, '--format', 'folder', '--out', join(home, 'order')]).status).toBe(0);
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.getByText('24 images to choose from · 24 labeled · 5 pending')).toBeVisible();
  await expect(page.getByRole('listbox', { name: 'Pool images' }).getByRole('option')).toHaveCount(24);
  await neverSend();
  await expect(page.getByText('2 never to send')).toBeVisible();
  expect(JSON.parse(labelpick(['status', project, '--json']).stdout)).toMatchObject({
    pool: 23,
    pending: 5,
    excluded: 2,
  });
});

test('the menu works, a job shows on the taskbar and keeps the machine awake, and its size and colours are remembered', async ({
  host: { app, page, choose },
  home,
}) => {
  const { project, pool } = await writeDataset(home, { pool: 9, labeled: 0 });
  const menu = (id) =>
    app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  await app.evaluate(({ BrowserWindow, powerSaveBlocker }) => {
    globalThis.calls = [];
    globalThis.shares = [];
    BrowserWindow.getAllWindows()[0].setProgressBar = (share) => globalThis.shares.push(share);
    for (const name of ['start', 'stop']) powerSaveBlocker[name] = () => globalThis.calls.push(name);
  });
  await choose('New project', project);
  await choose('Choose the pool folder', pool);
  await expect.poll(() => app.evaluate(() => globalThis.calls)).toEqual(['start', 'stop']);
  const shares = await app.evaluate(() => globalThis.shares);
  expect([Math.max(...shares) > 0, shares.at(-1)]).toEqual([true, -1]);
  await menu('send');
  await expect(page.getByText('There is no batch yet')).toBeVisible();
  await menu('close');
  await expect(page.getByRole('navigation', { name: 'Recent projects' })).toContainText('shop');

  await page.getByRole('button', { name: 'Switch to dark colours' }).click();
  const colours = ({ nativeTheme }) => nativeTheme.themeSource;
  await expect.poll(() => app.evaluate(colours)).toBe('dark');
  await app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window.setSize(1000, 700);
    window.emit('close');
  });
  const again = await electronHost.open(electronHost.find(), home);
  expect(await again.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual(
    [1000, 700],
  );
  expect(await again.app.evaluate(colours)).toBe('dark');
  await again.close();
});

test('a page that crashes is replaced by the start screen', async ({ host: { app, page, choose }, home }) => {
  await choose('New project', join(home, 'shop'));
  await expect(page.getByRole('button', { name: 'Choose the pool folder' })).toBeVisible();
  await app.evaluate(
    ({ BrowserWindow }) =>
      new Promise((loaded) => {
        const { webContents } = BrowserWindow.getAllWindows()[0];
        webContents.once('did-finish-load', () => loaded());
        process.kill(webContents.getOSProcessId(), 'SIGKILL');
      }),
  );
  const text = ({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText');
  await expect.poll(() => app.evaluate(text)).toMatch(/Recent\s+shop/);
});

test('the page can open no window, ask for no permission, and run no script of its own making', async ({
  host: { app, page },
}) => {
  await expect(page.getByRole('button', { name: 'New project' })).toBeVisible();
  const outcome = await page.evaluate(async () => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return [
      window.open('/'),
      await Notification.requestPermission(),
      'ran' in window,
      Object.keys(window.desktop).sort(),
    ];
  });
  expect(outcome).toEqual([
    null,
    'denied',
    false,
    ['onCommand', 'pathOf', 'pick', 'reveal', 'setColours', 'showProgress'],
  ]);
  expect(app.windows()).toHaveLength(1);
});
