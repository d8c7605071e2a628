// Labels a sitting through its page, as a person who knows every answer would, and counts their keys and clicks.
import type { Page } from '@playwright/test';

type Point = [x: number, y: number];

interface SeenTile {
  sources: string[];
  at: Point;
  /** Where the pointer calls up more classes. */
  more: Point | null;
  /** Those that show whole, by class. */
  chips: Partial<Record<string, Point>>;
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

const LIKELY = '[aria-label="Likeliest classes"]';

/** As text, since a bundler's helpers do not exist in the page. It is null until the screen can be answered. */
const LOOK = `(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const middleOf = (element) => (({ x, y, width, height }) => [x + width / 2, y + height / 2])(element.getBoundingClientRect());
  const fits = (chip) => chip.offsetTop + chip.offsetHeight <= chip.parentElement.offsetHeight;
  const grid = document.querySelector('[role=group][aria-busy]');
  const single = document.querySelector('[aria-label=Image] img');
  const status = document.querySelector('[role=region] [role=progressbar] ~ [role=status], [role=region] [role=status]');
  if (!status || (grid && document.querySelector('[aria-keyshortcuts=Enter]').ariaDisabled === 'true')) return null;
  return {
    done: parseInt(status.textContent.replaceAll(',', '')),
    asked: grid?.ariaLabel.replace(/^Are these all (.*)\\?$/, '$1'),
    tiles: all('[data-tile]').map((tile) => ({
      sources: all('img', tile).map((image) => image.src),
      at: middleOf(tile),
      more: all('[data-more]', tile).map(middleOf)[0] ?? null,
      chips: Object.fromEntries(all('button[title]', tile).filter(fits).map((chip) => [chip.title, middleOf(chip)])),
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
  exceptions = 0;
  /** How many classes were typed. */
  typed = 0;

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
    if (mixed >= 0) return void (await this.clickIfInView(`[aria-label="Open burst ${mixed + 1}"]`));
    for (const [place, [truth]] of truths.entries()) {
      if (truth === seen.asked) continue;
      this.exceptions++;
      await this.correct(seen.tiles[place], truth, seen);
    }
    this.screens++;
    await this.press('Enter');
  }

  private async correct({ at, more, chips }: SeenTile, name: string, seen: Seen): Promise<void> {
    await this.page.mouse.move(...at);
    const chip = chips[name];
    if (chip) return this.click(chip);
    if (more) {
      await this.page.mouse.move(...more);
      await waitIn(this.page, `document.querySelector('${LIKELY}')`);
      const isGiven = await this.clickIfInView(`${LIKELY} [title=${JSON.stringify(name)}]`);
      await this.page.mouse.move(0, 0);
      await waitIn(this.page, `!document.querySelector('${LIKELY}')`);
      if (isGiven) return;
    }
    await this.click(at);
    await this.give(name, seen);
  }

  private async give(name: string, { digits }: Seen): Promise<void> {
    const digit = digits[name];
    if (digit) return this.press(digit);
    if (await this.clickIfInView(`${LIKELY} [title=${JSON.stringify(name)}]`)) return;
    this.typed++;
    await this.press('l');
    // Its last word, which tells it from its kin, until it is on offer.
    for (const letter of name.split(/[_ ]/).at(-1) ?? '') {
      await this.press(letter);
      if (await this.clickIfInView(`[aria-label="Classes to give"] [value=${JSON.stringify(name)}]`))
        return this.leaveField();
    }
    await this.press('Control+a');
    for (const letter of name) await this.press(letter);
    await this.press('Enter');
    await this.leaveField();
  }

  private async leaveField(): Promise<void> {
    // On a single image the field keeps the focus, for the next name.
    if (await this.page.evaluate(`document.activeElement.matches('input')`)) await this.press('Escape');
  }

  private async press(key: string): Promise<void> {
    this.strokes++;
    await this.page.keyboard.press(key);
  }

  private async click(at: Point): Promise<void> {
    this.strokes++;
    await this.page.mouse.click(...at);
  }

  /** It never scrolls, which would go uncounted. */
  private async clickIfInView(selector: string): Promise<boolean> {
    const at = await this.page.evaluate<Point | undefined>(`(() => {
      const target = document.querySelector(${JSON.stringify(selector)});
      const { x = -9, y = -9 } = target?.getBoundingClientRect() ?? {};
      return target?.contains(document.elementFromPoint(x + 8, y + 8)) ? [x + 8, y + 8] : undefined;
    })()`);
    if (at) await this.click(at);
    return at !== undefined;
  }
}
