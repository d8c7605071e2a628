import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { newFolder } from './files';
import { chromiumHost, electronHost, packageHost } from './hosts';
import { lacking } from './lacking';
import './offline';
import { servedEngine } from './served-engine';

const remove = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

async function openHost(home, env) {
  const kind = { electron: electronHost, package: packageHost }[test.info().project.name] ?? chromiumHost;
  const binary = await kind.find();
  if (!binary) test.skip(true, lacking(kind.cure));
  return kind.open(binary, home, env);
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = newFolder(tmpdir());
    await use(home);
    remove(home);
  },
  /** Tests take turns with one window and its engine, which saves starting and warming up five processes. */
  sharedHost: [
    // oxlint-disable-next-line no-empty-pattern -- The same.
    async ({}, use) => {
      const home = newFolder(tmpdir());
      let host;
      async function close() {
        await host?.close();
        host = undefined;
      }
      await use({ open: async () => (host ??= await openHost(home)), close });
      await close();
      remove(home);
    },
    { scope: 'worker' },
  ],
  /** A second engine, which does by script what a test does not need the window for. */
  engine: [
    // oxlint-disable-next-line no-empty-pattern -- The same.
    async ({}, use) => {
      const home = newFolder(tmpdir());
      const engine = await servedEngine(home);
      await use(engine);
      await engine.stop();
      remove(home);
    },
    { scope: 'worker' },
  ],
  /** For a test of the app itself: a start of its own, in the test's home and with these further variables. */
  ownHost: [undefined, { option: true }],
  host: async ({ home, ownHost, sharedHost }, use) => {
    // Two windows would take each other's focus.
    if (ownHost) await sharedHost.close();
    const host = await (ownHost ? openHost(home, ownHost) : sharedHost.open());
    // With no GPU, what moves while a test waits takes a core from the work that it waits for.
    await host.page.emulateMedia({ reducedMotion: 'reduce' });
    const errors = [];
    host.page.on('pageerror', (error) => errors.push(error.message));
    await use(host);
    if (ownHost) await host.close();
    else await startOver(host);
    expect(errors).toEqual([]);
  },
});

async function startOver({ page, restoreSize }) {
  for (const event of ['pageerror', 'request', 'requestfinished', 'requestfailed'])
    page.removeAllListeners(event);
  await page.unrouteAll();
  await restoreSize();
  await page.goto(new URL(page.url()).origin);
}

/** Adds a folder or a table, and accepts what the window understood of it. */
export async function addLabels({ page, choose }, button, path) {
  await choose(button, path);
  await page
    .getByRole('dialog', { name: 'Review these labels' })
    .getByRole('button', { name: 'Accept' })
    .click();
}

/** In light and in dark colours, axe must find nothing serious. */
export async function expectAccessible(page) {
  // The two differ in their colours alone, so the other rules need one look.
  for (const [colorScheme, runOnly] of [['dark', ['color-contrast', 'link-in-text-block']], ['light']]) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    // Colours that are fading from one scheme to the other have too little contrast.
    await page.waitForFunction(() => !document.getAnimations().some((one) => one instanceof CSSTransition));
    // Left to itself, it would load axe into the page twice for every look.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    const { violations } = await new AxeBuilder({ page, axeSource })
      .options({ resultTypes: ['violations'], runOnly })
      // Electron cannot open the blank page that axe's newer way needs.
      .setLegacyMode()
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html}`)),
    ).toEqual([]);
  }
}

/** The paths of a grid's first cells, once they have all loaded. */
export async function namesIn(grid, most = Infinity) {
  let names;
  const read = () => grid.getByRole('option').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  await expect.poll(async () => (names = (await read()).slice(0, most))).not.toContain('Loading');
  return names;
}
