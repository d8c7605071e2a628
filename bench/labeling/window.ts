import { chromium, type Page } from '@playwright/test';
import { finish, placeToHash } from '../../src/main/api/contract';
import { waitIn } from '../../test/support/annotator';
import { serving } from '../../test/support/cli';
import { chromiumHost } from '../../test/support/hosts';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';

export async function withPage<Result>(use: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch({ executablePath: chromiumHost.find() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(120_000);
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** Draws a batch at random, and opens it with "Label this batch myself". The window is closed once all is saved. */
export async function withSitting<Result>(
  project: string,
  budget: number,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  await withEngine((api) => finish(api.select({ project, strategy: 'random', budget })));
  const server = await serving(['serve'], { LABELPICK_HOME: scratchFolder() });
  try {
    return await withPage(async (page) => {
      await page.goto(server.address + placeToHash({ project, step: 'send' }));
      await page.getByRole('button', { name: 'Label this batch myself' }).click();
      await page.locator('[data-tile]').first().waitFor();
      const result = await use(page);
      await waitIn(page, `Object.values(sessionStorage).every((kept) => !JSON.parse(kept).commits?.length)`);
      return result;
    });
  } finally {
    await server.stop();
  }
}
