// Image files that sharp cannot write, drawn byte by byte.
import { deflateSync } from 'node:zlib';

export const [WIDTH, HEIGHT] = [24, 16];

/** From 0 to 1. It differs from each of its turns and mirror images. */
export const SCENE = Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
  const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
  return x < 6 && y < 8 ? 1 : x > 15 && y > 3 ? 0 : 0.3 + y / 40;
});

/** Each band is a function of the scene's value and the pixel's place. */
export function samplesOf(Type, ...bands) {
  return Type.from(SCENE.flatMap((value, at) => bands.map((band) => band(value, at))));
}

/** A frame of one raw block, which is the least that the format allows. */
function zstd(bytes) {
  const head = Buffer.from('28b52ffda000000000000000', 'hex');
  head.writeUInt32LE(bytes.length, 5);
  head.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([head, bytes]);
}

/** `more` has other tags by their numbers, each a list of shorts or a text. */
export function tiff(data, more = {}) {
  const bands = data.length / SCENE.length;
  const format = data.constructor.name.startsWith('Float')
    ? 3
    : data.constructor.name.startsWith('Int')
      ? 2
      : 1;
  const compress = { 8: deflateSync, 50000: zstd }[more[259]?.[0]] ?? ((bytes) => bytes);
  const body = compress(Buffer.from(data.buffer));
  const each = (value) => Array(bands).fill(value);
  const usual = {
    256: [WIDTH],
    257: [HEIGHT],
    258: each(8 * data.BYTES_PER_ELEMENT),
    259: [1],
    262: [1],
    273: [8],
  };
  const tags = Object.entries({
    ...usual,
    277: [bands],
    278: [HEIGHT],
    279: [body.length],
    284: [1],
    339: each(format),
    ...more,
  });
  const start = 8 + body.length + (body.length % 2);
  const [directory, rest] = [Buffer.alloc(2 + 12 * tags.length + 4), []];
  directory.writeUInt16LE(tags.length);
  tags.forEach(([tag, value], place) => {
    const isText = typeof value === 'string';
    const bytes = isText ? Buffer.from(`${value}\0`) : Buffer.from(Uint16Array.from(value).buffer);
    const entry = directory.subarray(2 + 12 * place);
    entry.writeUInt16LE(Number(tag));
    entry.writeUInt16LE(isText ? 2 : 3, 2);
    entry.writeUInt32LE(isText ? bytes.length : value.length, 4);
    if (bytes.length <= 4) return bytes.copy(entry, 8);
    entry.writeUInt32LE(start + directory.length + Buffer.concat(rest).length, 8);
    return rest.push(bytes);
  });
  const head = Buffer.from('49492a0000000000', 'hex');
  head.writeUInt32LE(start, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2), directory, ...rest]);
}

/** Of 32 bits. By default the fourth byte is zero. */
export function bmp({ isTopDown, pixelOf = (value) => [...Array(3).fill(255 * value), 0] }) {
  const rows = Array.from({ length: HEIGHT }, (_, y) => SCENE.slice(y * WIDTH, (y + 1) * WIDTH));
  const body = (isTopDown ? rows : rows.toReversed()).flat().flatMap(pixelOf);
  const head = Buffer.alloc(54);
  head.write('BM');
  const fields = {
    2: 54 + body.length,
    10: 54,
    14: 40,
    18: WIDTH,
    22: isTopDown ? -HEIGHT : HEIGHT,
    26: 1 + (32 << 16),
  };
  for (const [at, value] of Object.entries(fields)) head.writeInt32LE(value, Number(at));
  return Buffer.concat([head, Buffer.from(body)]);
}

export function netpbm(kind, white, body) {
  return Buffer.concat([Buffer.from(`P${kind}\n# drawn\n${WIDTH} ${HEIGHT}\n${white}\n`), Buffer.from(body)]);
}
