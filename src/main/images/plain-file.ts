/* Files that have nothing but a picture, which their first bytes can tell without a decoder. */

import type { PixelShape } from './pixels';

export interface PlainFile extends PixelShape {
  type: 'image/jpeg' | 'image/png';
}

const JPEG = { start: 0xffd8, frames: [0xc0, 0xc2], scan: 0xda, jfif: 0xe0, end: Buffer.of(0xff, 0xd9) };
const PNG = { start: 0x89504e47, plainChunks: ['IHDR', 'pHYs', 'IDAT', 'IEND'], grey: 0, rgb: 2 };

/** It has eight bits of grey or RGB, and no metadata, profile or transparency. So every program shows it alike. */
export function plainFileIn(bytes: Buffer): PlainFile | undefined {
  if (bytes.length < 32) return undefined;
  if (bytes.readUInt16BE() === JPEG.start) return plainJpeg(bytes);
  return bytes.readUInt32BE() === PNG.start ? plainPng(bytes) : undefined;
}

/** It has no comment, no application data but JFIF's, and nothing after its end. */
function plainJpeg(bytes: Buffer): PlainFile | undefined {
  let [at, frame] = [2, 0];
  for (; at + 10 < bytes.length && bytes[at + 1] !== JPEG.scan; at += 2 + bytes.readUInt16BE(at + 2)) {
    if (bytes[at] !== 0xff || bytes[at + 1] > JPEG.jfif) return undefined;
    if (JPEG.frames.includes(bytes[at + 1])) frame = at;
  }
  const channels = bytes[frame + 9];
  if (frame === 0 || bytes[frame + 4] !== 8 || (channels !== 1 && channels !== 3)) return undefined;
  if (bytes.indexOf(JPEG.end, at) !== bytes.length - JPEG.end.length) return undefined;
  return {
    type: 'image/jpeg',
    height: bytes.readUInt16BE(frame + 5),
    width: bytes.readUInt16BE(frame + 7),
    channels,
  };
}

function plainPng(bytes: Buffer): PlainFile | undefined {
  for (let at = 8; at + 8 <= bytes.length; at += 12 + bytes.readUInt32BE(at))
    if (!PNG.plainChunks.includes(bytes.toString('latin1', at + 4, at + 8))) return undefined;
  const [depth, colours] = [bytes[24], bytes[25]];
  if (depth !== 8 || (colours !== PNG.grey && colours !== PNG.rgb)) return undefined;
  return {
    type: 'image/png',
    width: bytes.readUInt32BE(16),
    height: bytes.readUInt32BE(20),
    channels: colours === PNG.grey ? 1 : 3,
  };
}
