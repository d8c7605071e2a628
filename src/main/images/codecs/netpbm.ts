// PBM, PGM and PPM, as text (P1 to P3) or as bytes (P4 to P6).
import type { Samples } from '../samples';
import { checkSize } from '../unreadable';

const NUMBER = String.raw`(?:\s|#[^\n\r]*[\n\r])+(\d+)`;
const HEADER = new RegExp(String.raw`^P(?:([14])${NUMBER}${NUMBER}|([2356])${NUMBER}${NUMBER}${NUMBER})\s`);
const HEADER_WITHIN_BYTES = 4096;

function headerOf(bytes: Buffer): RegExpExecArray | null {
  return HEADER.exec(bytes.toString('latin1', 0, HEADER_WITHIN_BYTES));
}

/** Undefined if it is none of the three. */
export function netpbmExtension(bytes: Buffer): string | undefined {
  const header = headerOf(bytes)?.[0];
  return header && ['ppm', 'pbm', 'pgm'][Number(header[1]) % 3];
}

export function readNetpbm(bytes: Buffer): Samples {
  const [header, ...fields] = headerOf(bytes) ?? [''];
  const [kind, width, height, white = 1] = fields.filter(Boolean).map(Number);
  checkSize({ width, height });
  const [body, bands] = [bytes.subarray(header.length), kind % 3 === 0 ? 3 : 1];
  const length = width * height * bands;
  const rowBytes = Math.ceil(width / 8);
  const words = kind < 4 ? (body.toString('latin1').match(kind === 1 ? /\d/g : /\d+/g) ?? []) : undefined;
  if ((words ?? body).length < (kind === 4 ? rowBytes * height : length)) throw new Error('it ends too soon');

  function valueAt(place: number): number {
    if (words) return Number(words[place]);
    if (kind !== 4) return white > 255 ? body.readUInt16BE(2 * place) : body[place];
    const x = place % width;
    return (body[Math.floor(place / width) * rowBytes + (x >> 3)] >> (7 - (x % 8))) & 1;
  }
  const data = white > 255 ? new Uint16Array(length) : new Uint8Array(length);
  for (let place = 0; place < length; place++) data[place] = valueAt(place);
  return { data, width, height, bands, white, whiteIsZero: kind % 3 === 1 };
}
