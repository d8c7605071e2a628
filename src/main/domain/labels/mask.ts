import { z } from 'zod';

/**
 * An object's pixels, as COCO writes them, and kept so. They lie on a grid of `size`, which is the height and then the
 * width. `counts` are the lengths of the runs down its columns, off and on in turn, or COCO's compression of those.
 */
export const Mask = z.object({
  size: z.tuple([z.int().positive(), z.int().positive()]),
  counts: z.union([z.string(), z.array(z.int().nonnegative())]),
});

/** What a person gives for a mask, in shares of the image's sides: a box around it, and clicks on it or beside it. */
export const Prompt = z.object({
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
  clicks: z.array(z.object({ at: z.tuple([z.number(), z.number()]), isInside: z.boolean() })).max(100),
});

export type Prompt = z.infer<typeof Prompt>;
export type Mask = z.infer<typeof Mask>;
export type MaskSize = Mask['size'];

/** The class of what is no object. */
export const BACKGROUND = 'background';
