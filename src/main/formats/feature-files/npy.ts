import { existsSync } from 'node:fs';
import { open, writeFile, type FileHandle } from 'node:fs/promises';
import { getFloat16 } from '@petamoriken/float16';
import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { sliceRows, zeros, type Matrix } from '../../compute/matrix';
import { filledLines, readDocument } from '../files/document';
import { ROWS_PER_PIECE, type FeaturePiece } from './piece';

type ReadValue = (view: DataView, offset: number, littleEndian: boolean) => number;

const TYPES: Partial<Record<string, ReadValue>> = {
  f2: getFloat16,
  f4: (view, offset, little) => view.getFloat32(offset, little),
  f8: (view, offset, little) => view.getFloat64(offset, little),
  u1: (view, offset) => view.getUint8(offset),
  i1: (view, offset) => view.getInt8(offset),
  i2: (view, offset, little) => view.getInt16(offset, little),
  i4: (view, offset, little) => view.getInt32(offset, little),
  i8: (view, offset, little) => Number(view.getBigInt64(offset, little)),
};
const MAGIC = '\x93NUMPY';
const LONGEST_HEADER = 65_536;

export function namesFileOf(file: string): string {
  const beside = file.replace(/\.npy$/i, '.txt');
  return existsSync(beside) || !existsSync(`${file}.txt`) ? beside : `${file}.txt`;
}

/** An array with a row for each line of the text file beside it. */
export async function* readNpy(file: string): AsyncGenerator<FeaturePiece> {
  const handle = await open(file);
  try {
    const { rows, columns, byColumn, start, bytes, little, read } = await readHeader(handle, file);
    const names = await readNames(file, rows);
    for (let first = 0; first < rows; first += ROWS_PER_PIECE) {
      const features = zeros(Math.min(ROWS_PER_PIECE, rows - first), columns);
      const strips = byColumn ? columns : 1;
      const strip = new DataView(new ArrayBuffer((features.data.length / strips) * bytes));
      for (let place = 0; place < strips; place++) {
        await handle.read(
          strip,
          0,
          strip.byteLength,
          start + bytes * (byColumn ? place * rows + first : first * columns),
        );
        for (let i = 0; i * bytes < strip.byteLength; i++)
          features.data[i * strips + place] = read(strip, i * bytes, little);
      }
      yield { names: names.slice(first, first + features.rows), features, total: rows };
    }
  } finally {
    await handle.close();
  }
}

export async function writeNpy(file: string, names: string[], features: Matrix): Promise<void> {
  const fields = `{'descr': '<f4', 'fortran_order': False, 'shape': (${features.rows}, ${features.columns}), }`;
  // Version 1.0, and the 118 bytes that bring the data to a multiple of 64.
  const header = Buffer.from(`${MAGIC}\x01\x00\x76\x00${fields.padEnd(117)}\n`, 'latin1');
  const pieces = range(0, features.rows, ROWS_PER_PIECE).map(
    (row) => sliceRows(features, row, ROWS_PER_PIECE).data,
  );
  await writeFile(file, [
    header,
    ...pieces.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  ]);
  await writeFile(namesFileOf(file), names.map((name) => `${name}\n`).join(''));
}

async function readHeader(handle: FileHandle, file: string) {
  const { buffer } = await handle.read(Buffer.alloc(LONGEST_HEADER), 0, LONGEST_HEADER, 0);
  if (buffer.toString('latin1', 0, MAGIC.length) !== MAGIC)
    throw new UserError(`${file} is not a NumPy array. Save it with numpy.save.`);
  const start = buffer[6] === 1 ? 10 + buffer.readUInt16LE(8) : 12 + buffer.readUInt32LE(8);
  // A Python literal, with its keys in any order.
  const header = buffer.toString('latin1', 0, start);
  const [, order, type = ''] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];

  const read = TYPES[type];
  if (!read)
    throw new UserError(
      `${file} holds objects, text or another type that is not plain numbers. Save it as float32.`,
    );
  const [rows, bytes] = [shape[0], Number(type[1])];
  const columns = shape.slice(1).reduce((product, size) => product * size, 1);
  if (shape.length < 2 || columns === 0)
    throw new UserError(
      `${file} has the shape (${shape.join(', ')}). It needs a row of features for each item.`,
    );
  if ((await handle.stat()).size !== start + rows * columns * bytes) {
    throw new UserError(
      `${file} is not as long as its header says, so it is incomplete or damaged. Copy or save it again.`,
    );
  }
  const byColumn = /'fortran_order':\s*True/.test(header);
  return { rows, columns, byColumn, start, bytes, little: order !== '>', read };
}

async function readNames(file: string, rows: number): Promise<string[]> {
  const list = namesFileOf(file);
  if (!existsSync(list))
    throw new UserError(`${file} needs the names of its rows, one on each line, in ${list}. Add that file.`);
  const names = filledLines(await readDocument(list));
  if (names.length !== rows)
    throw new UserError(
      `${file} has ${count(rows, 'row')}, but ${list} has ${count(names.length, 'name')}. They must match.`,
    );
  return names;
}
