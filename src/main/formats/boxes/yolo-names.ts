// YOLO's text files number their classes. The names are in another file.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sort } from 'd3-array';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { z } from 'zod';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import type { Bundle } from '../files/bundle';
import { readDocument, type Document } from '../files/document';

export interface YoloNames {
  /** By number. */
  names: Partial<Record<number, string>>;
  /** A line goes on with key points after its box. */
  hasKeyPoints?: boolean;
}

const Settings = z.object({
  names: z.union([z.array(z.string()), z.record(z.string(), z.string())]),
  kpt_shape: z.unknown().optional(),
});

const NAMES_FILE = /(\.ya?ml|\.names|(^|\/)(classes|_darknet)\.(txt|labels))$/i;
const USUAL_FILES = ['data.yaml', 'dataset.yaml', 'classes.txt'];

/** From the bundle itself, or else from the two folders above it, since people also give just `labels`. */
export async function yoloNamesOf({ paths, read, folder }: Bundle): Promise<YoloNames | undefined> {
  const own = sort(
    paths.filter((path) => NAMES_FILE.test(path)),
    (path) => !/\.ya?ml$/i.test(path),
    (path) => path.split('/').length,
  );
  for (const path of own) {
    const found = namesIn(await read(path), path);
    if (found) return found;
  }
  return folder === undefined ? undefined : yoloNamesIn([join(folder, '..'), join(folder, '../..')]);
}

export async function yoloNamesIn(folders: string[]): Promise<YoloNames | undefined> {
  const file = folders.flatMap((folder) => USUAL_FILES.map((name) => join(folder, name))).find(existsSync);
  return file === undefined ? undefined : namesIn(await readDocument(file), file);
}

function namesIn({ name, text }: Document, path: string): YoloNames | undefined {
  const lines = text.trimEnd().split('\n');
  if (!/\.ya?ml$/i.test(path)) return { names: lines.map((line) => line.trim()) };
  if (!/^names\s*:/m.test(text)) return undefined;
  try {
    // As text, or the class "no" would be false, and "007" a number.
    const { names, kpt_shape: keyPoints } = Settings.parse(load(text, { schema: FAILSAFE_SCHEMA }));
    return { names, hasKeyPoints: keyPoints !== undefined };
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'its names are no list' : firstLine(messageOf(error));
    throw new UserError(`${name} cannot be read (${cause}). Mend it.`);
  }
}
