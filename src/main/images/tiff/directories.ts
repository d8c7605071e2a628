// The structure of a TIFF or a BigTIFF: a chain of directories, one for each image that it holds.
import { range } from 'd3-array';
import { UnreadableImage } from '../unreadable';

/** Gives fewer bytes at the file's end. */
export type ReadBytes = (start: number, length: number) => Buffer;

export interface Field {
  type: number;
  count: number;
  /** Of its values, in the file. */
  start: number;
}

/** By tag. */
export type Directory = Map<number, Field>;

/** The bytes of one value of each type, from 1. */
const SIZES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];
const BIG_TIFF = 43;
const MOST_FIELDS = 0xffff;

export class TiffFile {
  readonly isLittleEndian: boolean;
  /** The bytes of an offset. */
  private readonly word: 4 | 8;

  constructor(readonly read: ReadBytes) {
    this.isLittleEndian = read(0, 2).toString() === 'II';
    this.word = this.numberAt(2, 2) === BIG_TIFF ? 8 : 4;
  }

  static of(bytes: Buffer): TiffFile {
    return new TiffFile((start, length) => bytes.subarray(start, start + length));
  }

  /** The chain as far as it is sound. */
  chain(): { starts: number[]; isWhole: boolean } {
    const starts = new Set<number>();
    let start = this.numberAt(this.word, this.word);
    try {
      while (start > 0 && !starts.has(start)) {
        const { first, bytes } = this.tableAt(start);
        this.bytesAt(first, bytes);
        starts.add(start);
        start = this.numberAt(first + bytes, this.word);
      }
    } catch (error) {
      if (!(error instanceof UnreadableImage)) throw error;
    }
    return { starts: [...starts], isWhole: start === 0 };
  }

  directoryAt(start: number): Directory {
    const [{ first, bytes }, { word }] = [this.tableAt(start), this];
    const table = this.bytesAt(first, bytes);
    return new Map(
      range(0, bytes, 4 + 2 * word).flatMap((at): [number, Field][] => {
        const [tag, type] = [this.numberIn(table, at, 2), this.numberIn(table, at + 2, 2)];
        const [count, size, valueAt] = [this.numberIn(table, at + 4, word), SIZES.at(type), at + 4 + word];
        if (!size) return [];
        return [
          [
            tag,
            {
              type,
              count,
              start: count * size > word ? this.numberIn(table, valueAt, word) : first + valueAt,
            },
          ],
        ];
      }),
    );
  }

  bytesOf({ type, count, start }: Field): Buffer {
    return this.bytesAt(start, count * SIZES[type]);
  }

  /** Of a field of whole numbers. */
  numbersOf(field: Field | undefined): number[] {
    if (!field) return [];
    const [bytes, size] = [this.bytesOf(field), SIZES[field.type]];
    return range(0, bytes.length, size).map((at) => this.numberIn(bytes, at, size));
  }

  bytesAt(start: number, length: number): Buffer {
    const bytes = this.read(start, length);
    if (bytes.length < length)
      throw new UnreadableImage('The image is damaged or incomplete (it ends too soon).');
    return bytes;
  }

  /** Where a directory's fields are. */
  private tableAt(start: number): { first: number; bytes: number } {
    const head = this.word === 8 ? 8 : 2;
    const fields = Math.min(MOST_FIELDS, this.numberAt(start, head));
    return { first: start + head, bytes: fields * (4 + 2 * this.word) };
  }

  private numberAt(start: number, size: number): number {
    return this.numberIn(this.bytesAt(start, size), 0, size);
  }

  private numberIn(bytes: Buffer, at: number, size: number): number {
    if (size === 8)
      return Number(this.isLittleEndian ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at));
    return this.isLittleEndian ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  }
}
