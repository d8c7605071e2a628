import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const Words = z.array(z.string());
/** A class of null stands for any. Then come the left, top, right and bottom, in pixels. */
const Box = z.tuple([z.string().nullable(), z.number(), z.number(), z.number(), z.number()]);
const Boxes = z.record(z.string(), z.array(Box));

/** It is strict, so that no key goes unchecked. The README beside the archives says what each means. */
const Expected = z.strictObject({
  note: z.string().optional(),
  args: Words,
  then_args: Words.optional(),
  receive: Words.default([]),
  images: z.int().optional(),
  /** One class by an image's own path, or a list by its path from the case's folder. */
  labels: z.record(z.string(), z.union([z.string(), Words])).optional(),
  boxes: Boxes.optional(),
  predicted: z.int().optional(),
  prelabels: Boxes.optional(),
  where: z.array(z.object({ any_of: Words, gives: Words })).default([]),
  looks_like: z.string().optional(),
  min_grey_range: z.number().default(0),
  or_skipped: z.union([z.literal(true), Words]).default([]),
  or_warns: z.string().optional(),
  or_says: Words.default([]),
  may_lack: Words.default([]),
});

export type Box = z.infer<typeof Box>;
export type Boxes = z.infer<typeof Boxes>;
export type Expected = z.infer<typeof Expected>;

export function expectedIn(folder: string): Expected {
  return Expected.parse(JSON.parse(readFileSync(join(folder, 'expect.json'), 'utf8')));
}
