import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { newFolder } from './files';
import { chromiumHost, electronHost, packageHost } from './hosts';
import { lacking } from './lacking';

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = newFolder(tmpdir());
    await use(home);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },
  hostEnv: [{}, { option: true }],
  host: async ({ home, hostEnv }, use, { project }) => {
    const kind = { electron: electronHost, package: packageHost }[project.name] ?? chromiumHost;
    const binary = await kind.find();
    if (!binary) test.skip(true, lacking(kind.cure));
    const host = await kind.open(binary, home, hostEnv);
    // With no GPU, what moves while a test waits takes a core from the work that it waits for.
    await host.page.emulateMedia({ reducedMotion: 'reduce' });
    const errors = [];
    host.page.on('pageerror', (error) => errors.push(error.message));
    await use(host);
    await host.close();
    expect(errors).toEqual([]);
  },
});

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
