import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app, screen, type BrowserWindow } from 'electron';
import { z } from 'zod';

const Size = z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() });
const FIRST = { width: 1360, height: 860, maximized: false };

const file = (): string => join(app.getPath('userData'), 'window.json');

/** The last size, as far as the screen has room. The place is left to the system, since screens come and go. */
export function rememberedSize(): z.infer<typeof Size> {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const { width, height, maximized } = savedSize();
  return { width: Math.min(width, room.width), height: Math.min(height, room.height), maximized };
}

export function rememberSize(window: BrowserWindow): void {
  const { width, height } = window.getNormalBounds();
  try {
    writeFileSync(file(), JSON.stringify({ width, height, maximized: window.isMaximized() }));
  } catch {
    // Not worth keeping the window open for.
  }
}

function savedSize(): z.infer<typeof Size> {
  try {
    return Size.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return FIRST;
  }
}
