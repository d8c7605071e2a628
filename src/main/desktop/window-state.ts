import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app } from 'electron';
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
