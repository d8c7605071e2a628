import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app, nativeTheme, screen, type BrowserWindow } from 'electron';
import { z } from 'zod';

const State = z.object({
  width: z.int().positive(),
  height: z.int().positive(),
  maximized: z.boolean(),
  colours: z.enum(['system', 'light', 'dark']),
});
type State = z.infer<typeof State>;
const FIRST: State = { width: 1360, height: 860, maximized: false, colours: 'system' };

const file = (): string => join(app.getPath('userData'), 'window.json');

/** As it was left, as far as the screen has room. The place is left to the system, since screens come and go. */
export function rememberedState(): State {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const { width, height, ...rest } = savedState();
  return { width: Math.min(width, room.width), height: Math.min(height, room.height), ...rest };
}

export function rememberState(window: BrowserWindow): void {
  const { width, height } = window.getNormalBounds();
  try {
    writeFileSync(
      file(),
      JSON.stringify({ width, height, maximized: window.isMaximized(), colours: nativeTheme.themeSource }),
    );
  } catch {
    // Not worth keeping the window open for.
  }
}

function savedState(): State {
  try {
    return State.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return FIRST;
  }
}
