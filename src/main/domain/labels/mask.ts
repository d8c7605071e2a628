import { z } from 'zod';

/**
 * An object's pixels, as COCO writes them, and kept so. They lie on a grid of `size`, which is the height and then the
 * width. `counts` are the lengths of the runs down its columns, off and on in turn, or COCO's compression of those.
 */
export const Mask = z.object({
  size: z.tuple([z.int().positive(), z.int().positive()]),
  counts: z.union([z.string(), z.array(z.int().nonnegative())]),
});

export type Mask = z.infer<typeof Mask>;
