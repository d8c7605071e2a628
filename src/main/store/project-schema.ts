import type { Migration } from './database';
import { FORMAT_1 } from './migrations/format-1';
import { toFormat2 } from './migrations/format-2';
import { toFormat3 } from './migrations/format-3';

/** Numbered by their place. A released migration never changes; add another. docs/formats.md describes the result. */
export const PROJECT_MIGRATIONS: Migration[] = [FORMAT_1, toFormat2, toFormat3];
