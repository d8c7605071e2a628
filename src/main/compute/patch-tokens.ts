// What DINOv2 makes of each patch of an image, for the heads that find objects.

/** In pixels. */
export const PATCH_SIDE = 14;
/** Those of three layers, side by side. */
export const TOKEN_WIDTH = 3 * 384;

/** Every image is stretched to so many patches, and is cut into `across` × `down` tiles that are read apart. */
export interface PatchGrid {
  columns: number;
  rows: number;
  across: number;
  down: number;
}

/** A token for each patch, row by row. */
export type PatchTokens = Int8Array;

export function patchCount({ columns, rows }: PatchGrid): number {
  return columns * rows;
}

export function pixelsOf({ columns, rows }: PatchGrid): { width: number; height: number } {
  return { width: PATCH_SIDE * columns, height: PATCH_SIDE * rows };
}
