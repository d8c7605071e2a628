// Labels a sitting through its page, as a person who knows every answer would, and counts their keys and clicks.
import type { Page } from '@playwright/test';

interface SeenTile {
  sources: string[];
  chips: string[];
}

export interface Seen {
  done: number;
  /** The class that a grid asks about. */
  asked?: string;
  tiles: SeenTile[];
  /** The picture of a single image. */
  single?: string;
  digits: Partial<Record<string, string>>;
}

/** As text, since a bundler's helpers do not exist in the page. It is null until the screen can be answered. */
const LOOK = `(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const grid = document.querySelector('[role=group][aria-busy]');
  const single = document.querySelector('[aria-label=Image] img');
  const status = document.querySelector('[role=region] [role=progressbar] ~ [role=status], [role=region] [role=status]');
  if (!status || (grid && document.querySelector('[aria-keyshortcuts=Enter]').ariaDisabled === 'true')) return null;
  return {
    done: parseInt(status.textContent.replaceAll(',', '')),
    asked: grid?.ariaLabel.replace(/^Are these all (.*)\\?$/, '$1'),
    tiles: all('[data-tile]').map((tile) => ({
      sources: all('img', tile).map((image) => image.src),
      chips: all('button[title]', tile).map((chip) => chip.title),
    })),
    single: single?.src,
    digits: Object.fromEntries(all('[aria-label="Give a class"] button').map((button) => [button.title, button.querySelector('kbd')?.textContent])),
  };
})()`;

/** The value of an expression, once it has one. Playwright's own waiting needs `eval`, which the pages forbid. */
export function waitIn<Value>(page: Page, expression: string): Promise<Value> {
  return page.evaluate(`(async () => {
    for (;;) {
      const value = ${expression};
      if (value) return value;
      await new Promise(requestAnimationFrame);
    }
  })()`);
}

export function lookAt(page: Page): Promise<Seen> {
  return waitIn(page, LOOK);
}

export class Annotator {
  /** Keys and clicks. */
  strokes = 0;
  screens = 0;
  singles = 0;

  /** `truthOf` gives the class of the picture at an address. */
  constructor(
    private readonly page: Page,
    private readonly truthOf: (source: string) => string,
  ) {}

  /** For a project of classes. It stops at the end, or once so many images are done. */
  async label(until = Infinity): Promise<void> {
    for (;;) {
      const seen = await lookAt(this.page);
      if (seen.done >= until) return;
      if (seen.single) {
        this.singles++;
        await this.give(this.truthOf(seen.single), seen);
      } else if (seen.asked) await this.confirm(seen);
      else return;
    }
  }

  private async confirm(seen: Seen): Promise<void> {
    const truths = seen.tiles.map(({ sources }) => [...new Set(sources.map(this.truthOf))]);
    const mixed = truths.findIndex(({ length }) => length > 1);
    if (mixed >= 0) return this.click(this.page.getByLabel(`Open burst ${mixed + 1}`, { exact: true }));
    for (const [place, [truth]] of truths.entries()) {
      if (truth === seen.asked) continue;
      const tile = this.page.locator('[data-tile]').nth(place);
      if (seen.tiles[place].chips.includes(truth)) {
        await tile.hover({ position: { x: 12, y: 36 }, force: true });
        await this.click(tile.getByTitle(truth, { exact: true }));
      } else {
        await this.click(tile, { x: 12, y: 36 });
        await this.give(truth, seen);
      }
    }
    this.screens++;
    await this.press('Enter');
  }

  private async give(name: string, { digits }: Seen): Promise<void> {
    const digit = digits[name];
    if (digit) return this.press(digit);
    const likely = this.page
      .getByRole('group', { name: 'Likeliest classes' })
      .getByTitle(name, { exact: true });
    if ((await likely.count()) > 0) return this.click(likely);
    await this.press('l');
    for (const letter of name) {
      await this.press(letter);
      const offered = await this.page
        .getByRole('listbox', { name: 'Classes to give' })
        .getByRole('option')
        .allTextContents();
      if (offered.find((text) => !text.startsWith('New class'))?.replace(/Tab$/, '') === name) break;
    }
    await this.press('Tab');
    // On a single image the field keeps the focus, for the next name.
    if (await this.page.evaluate(`document.activeElement.matches('input')`)) await this.press('Escape');
  }

  private async press(key: string): Promise<void> {
    this.strokes++;
    await this.page.keyboard.press(key);
  }

  private async click(
    target: ReturnType<Page['locator']>,
    position?: { x: number; y: number },
  ): Promise<void> {
    this.strokes++;
    await target.click({ position, force: true });
  }
}
