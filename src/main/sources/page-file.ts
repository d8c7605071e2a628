import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { PagePlace } from '../domain/items/page';
import { TiffFile } from '../images/tiff/directories';
import { pageAsFile } from '../images/tiff/extract';
import { pagesOf } from '../images/tiff/pages';

/** By file. To find a page takes a walk through all the others, which is done once and not for each. */
const known = new Map<string, { stamp: string; first: number; starts: number[] }>();

/** A page as a TIFF of its own, for which no other page is read. Undefined if the file has no such page. */
export function readPage({ file, page }: PagePlace): Buffer | undefined {
  const handle = openSync(file, 'r');
  try {
    const { size, mtimeMs, ctimeMs } = fstatSync(handle);
    const tiff = new TiffFile((position, length) => {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - position)));
      return bytes.length > 0 ? bytes.subarray(0, readSync(handle, bytes, { position })) : bytes;
    });
    const stamp = `${size} ${mtimeMs} ${ctimeMs}`;
    let layout = known.get(file);
    if (layout?.stamp !== stamp)
      known.set(file, (layout = { stamp, first: tiff.chain().starts[0], starts: pagesOf(tiff).starts }));
    const start = layout.starts.at(page - 1);
    return start === undefined ? undefined : pageAsFile(tiff, start, layout.first);
  } finally {
    closeSync(handle);
  }
}
