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
  /** Where the last dialog ended. */
  folder: z.string().optional(),
});
type State = z.infer<typeof State>;
const FIRST: State = { width: 1360, height: 860, maximized: false, colours: 'system' };

const file = (): string => join(app.getPath('userData'), 'window.json');

/** As it was left, as far as the screen has room. The place is left to the system, since screens come and go. */
export function rememberedState(): Omit<State, 'folder'> {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const { width, height, maximized, colours } = savedState();
  return { width: Math.min(width, room.width), height: Math.min(height, room.height), maximized, colours };
}

export function rememberState(window: BrowserWindow): void {
  const { width, height } = window.getNormalBounds();
  saveState({ width, height, maximized: window.isMaximized(), colours: nativeTheme.themeSource });
}

export function saveState(change: Partial<State>): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...savedState(), ...change }));
  } catch {
    // Not worth troubling the user with.
  }
}

export function savedState(): State {
  try {
    return State.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return FIRST;
  }
}
