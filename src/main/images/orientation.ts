import { closeSync, openSync, readSync } from 'node:fs';
import readExif from 'exif-reader';
import sharp from 'sharp';

const start = Buffer.alloc(1 << 16);
const SIGNS = {
  jpeg: { file: Buffer.from('ffd8ff', 'hex'), pixels: Buffer.from('ffda', 'hex') },
  png: { file: Buffer.from('\x89PNG', 'latin1'), pixels: Buffer.from('IDAT') },
};
/** As JPEG, PNG and ImageMagick's PNG mark it. */
const EXIF_MARKS = ['Exif\0\0', 'eXIf', 'Raw profile'];

/** A file's EXIF orientation, if it has one. The formats that sharp cannot open have none, nor has a file that is gone. */
export async function orientationOf(file: string): Promise<number | undefined> {
  const plain = plainOrientationIn(startOf(file));
  if (plain !== undefined) return plain ?? undefined;
  const metadata = await sharp(file, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  return metadata?.orientation;
}

/** sharp takes ten times as long as a look at a file's start. Null if it has none, and undefined if that is in doubt. */
export function plainOrientationIn(file: Buffer): number | null | undefined {
  try {
    const bytes = file.subarray(0, start.length);
    const signs = Object.values(SIGNS).find(({ file: sign }) => sign.equals(bytes.subarray(0, sign.length)));
    if (!signs) return undefined;
    const [exif, ...others] = EXIF_MARKS.map((mark) => bytes.indexOf(mark));
    if (Math.max(exif, ...others) < 0) return bytes.includes(signs.pixels) ? null : undefined;
    const orientation =
      signs === SIGNS.jpeg && exif >= 0 && readExif(bytes.subarray(exif)).Image?.Orientation;
    return orientation && orientation <= 8 ? orientation : undefined;
  } catch {
    return undefined;
  }
}

function startOf(file: string): Buffer {
  let opened: number | undefined;
  try {
    opened = openSync(file, 'r');
    return start.subarray(0, readSync(opened, start));
  } catch {
    return start.subarray(0, 0);
  } finally {
    if (opened !== undefined) closeSync(opened);
  }
}
