// Opens the built app as a user would have it. Each host gives its page, and a way to answer its path picker.
import { accessSync, constants, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, delimiter, dirname, join } from 'node:path';
import { _electron, chromium } from '@playwright/test';
import { serving } from './cli';
import { bareMachine, drivableProgram, PACKAGE } from './package';

declare global {
  /** In Electron's main process: settles once a dialog has been asked for. */
  var asked: Promise<void>;
}

type Role = 'button' | 'menuitem';

const ROOT = join(import.meta.dirname, '../..');
export const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

export const electronHost = {
  cure: 'The Electron tests need a display (or xvfb-run) and the binary that "npx electron --version" downloads.',
  find() {
    if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
      return undefined;
    try {
      const binary = createRequire(import.meta.url)('electron');
      accessSync(binary, constants.X_OK);
      return binary;
    } catch {
      return undefined;
    }
  },
  open: (binary: string, home: string, env = {}) =>
    openElectron(binary, home, [ROOT], {
      ...process.env,
      LABELPICK_HOME: home,
      LABELPICK_NODE: process.execPath,
      ...env,
    }),
};

export const packageHost = {
  cure: 'The tests of the desktop package need "npm run package -- --dir".',
  find: () => (existsSync(PACKAGE.program) ? drivableProgram() : undefined),
  open: (binary: string, home: string) => openElectron(binary, home, [], bareMachine(home)),
};

/** A virtual display has no GPU, and to emulate one costs more than to draw without. */
const WITHOUT_GPU = '--disable-gpu';

async function openElectron(
  executablePath: string,
  home: string,
  args: string[],
  env: Record<string, string>,
) {
  const app = await _electron.launch({
    executablePath,
    args: [...args, ...AS_ROOT, WITHOUT_GPU, `--user-data-dir=${join(home, 'electron')}`],
    env,
  });
  // As generous as the other timeouts.
  app.context().setDefaultTimeout(120_000);
  const page = await app.firstWindow();
  const bounds = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  return {
    app,
    page,
    async choose(button: string | RegExp, path: string, role: Role = 'button') {
      // The system's own dialogs cannot be driven.
      await app.evaluate(({ dialog }, path) => {
        globalThis.asked = new Promise<void>((resolve) => {
          dialog.showOpenDialog = dialog.showSaveDialog = async () => {
            resolve();
            return { canceled: false, filePath: path, filePaths: [path] };
          };
        });
      }, path);
      await page.getByRole(role, { name: button }).click();
      // A real dialog keeps the user from the page until the page has its answer.
      await app.evaluate(() => globalThis.asked);
      await page.evaluate(
        'new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))',
      );
    },
    restoreSize: () =>
      app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), bounds),
    close: () => app.close(),
  };
}

export const chromiumHost = {
  cure: 'The browser tests need Chromium on the PATH, or "npx playwright install chromium".',
  find() {
    const onPath = (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => BROWSERS.map((name) => join(folder, name)));
    return [chromium.executablePath(), ...onPath].find(existsSync);
  },
  async open(executablePath: string | undefined, home: string, env = {}) {
    const server = await serving(['serve'], { LABELPICK_HOME: home, ...env });
    const browser = await chromium.launch({ executablePath });
    const viewport = { width: 1280, height: 720 };
    const page = await (await browser.newContext({ viewport })).newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(server.address);
    return {
      page,
      async choose(button: string | RegExp, path: string, role: Role = 'button') {
        await page.getByRole(role, { name: button }).click();
        const dialog = page.getByRole('dialog').filter({ has: page.getByLabel('Path') });
        const isNew =
          (await dialog.getByRole('button', { name: /^(Create|Choose)$/ }).textContent()) === 'Create';
        await dialog.getByLabel('Path').fill(isNew ? dirname(path) : path);
        if (isNew) await dialog.getByLabel('Name').fill(basename(path));
        await page.keyboard.press('Enter');
      },
      restoreSize: () => page.setViewportSize(viewport),
      async close() {
        await browser.close();
        await server.stop();
      },
    };
  },
};
