// A part of a TIFF as a file of its own, with its pixels still compressed. A later page is known by the hash of
// these bytes, so what is written here must never change.
import { sort, sum } from 'd3-array';
import { LIMITS } from '../../common/limits';
import { size } from '../../common/messages/words';
import { UnreadableImage } from '../unreadable';
import { TiffFile, type Directory, type Field } from './directories';
import { pagesOf } from './pages';

const [MAKE, MODEL, TAKEN, EXIF, GPS] = [271, 272, 36867, 34665, 34853];
const CAPTURE = [MAKE, MODEL, TAKEN, EXIF, GPS];
/** What tells of the other pages or leads to them, and the notes of makers, whose offsets nobody else can mend. */
const DROPPED = [254, 255, 270, 288, 289, 297, 330, 34412, 37500, 40965, 50838, 50839];
/** The offsets of strips, of tiles and of an old JPEG, each with the tag of their lengths. */
const LENGTHS: Partial<Record<number, number>> = { 273: 279, 324: 325, 513: 514 };
/** The offsets of an old JPEG's tables, and the most that one can take. */
const TABLES = { tags: [519, 520, 521], bytes: 272 };
const [LONG, FIRST_BIG_TYPE] = [4, 16];

/** The page with its directory at `start`. What it does not say of the camera, the `first` page may. */
export function pageAsFile(tiff: TiffFile, start: number, first: number): Buffer {
  return new Writer(tiff).fileOf(new Map([...captureFields(tiff, first), ...tiff.directoryAt(start)]));
}

/** A file's first page, alone if there are others, or if a decoder would take something else for it. */
export function firstPageOf(bytes: Buffer): Buffer {
  const tiff = TiffFile.of(bytes);
  const { starts, isFirstLater } = pagesOf(tiff);
  return starts.length > 1 || isFirstLater ? pageAsFile(tiff, starts[0], tiff.chain().starts[0]) : bytes;
}

/** As a JPEG holds it. */
export function exifOfTiff(bytes: Buffer): Buffer | undefined {
  const tiff = TiffFile.of(bytes);
  const [first] = tiff.chain().starts;
  return first ? new Writer(tiff).fileOf(captureFields(tiff, first)) : undefined;
}

function captureFields(tiff: TiffFile, start: number): Directory {
  return new Map([...tiff.directoryAt(start)].filter(([tag]) => CAPTURE.includes(tag)));
}

type Written = Pick<Field, 'type' | 'count'> & { tag: number; bytes: Buffer };

/** Writes a classic TIFF, in its source's order of bytes. */
class Writer {
  private readonly parts: Buffer[] = [];
  private length = 8;

  constructor(private readonly source: TiffFile) {}

  fileOf(directory: Directory): Buffer {
    const start = this.addDirectory(directory, { isMain: true });
    const mark = Buffer.from(this.source.isLittleEndian ? 'II' : 'MM');
    return Buffer.concat([mark, this.encode([42], 2), this.encode([start], 4), ...this.parts]);
  }

  private addDirectory(directory: Directory, { isMain }: { isMain: boolean }): number {
    const kept = sort(directory, ([tag]) => tag).filter(([tag]) => !DROPPED.includes(tag));
    const fields = kept.flatMap(([tag, field]) => {
      try {
        return this.copy(tag, field, isMain ? directory : undefined);
      } catch (error) {
        // A picture can do without a damaged note.
        if (error instanceof UnreadableImage && !LENGTHS[tag]) return [];
        throw error;
      }
    });
    const table = fields.flatMap(({ tag, type, count, bytes }) => [
      this.encode([tag, type], 2),
      this.encode([count], 4),
      bytes.length > 4 ? this.encode([this.add(bytes)], 4) : Buffer.concat([bytes], 4),
    ]);
    return this.add(Buffer.concat([this.encode([fields.length], 2), ...table, Buffer.alloc(4)]));
  }

  /** What a field of the `main` directory points to is copied too. */
  private copy(tag: number, field: Field, main: Directory | undefined): Written {
    const { source } = this;
    const longs = (values: number[]): Written => ({
      tag,
      type: LONG,
      count: values.length,
      bytes: this.encode(values, 4),
    });
    const moved = (add: (start: number, place: number) => number): Written =>
      longs(source.numbersOf(field).map(add));
    const lengthsTag = LENGTHS[tag];
    if (main && lengthsTag) {
      const lengths = source.numbersOf(main.get(lengthsTag));
      if (sum(lengths) > LIMITS.imageBytes)
        throw new UnreadableImage(`It is larger than ${size(LIMITS.imageBytes)}. Shrink it.`);
      return moved((start, place) => start && this.add(source.bytesAt(start, lengths.at(place) ?? 0)));
    }
    if (main && TABLES.tags.includes(tag))
      return moved((start) => this.add(source.read(start, TABLES.bytes)));
    if (main && [EXIF, GPS].includes(tag))
      return moved((start) => this.addDirectory(source.directoryAt(start), { isMain: false }));
    if (field.type >= FIRST_BIG_TYPE) return longs(source.numbersOf(field).map((value) => value >>> 0));
    return { ...field, tag, bytes: source.bytesOf(field) };
  }

  /** Returns where they are, which is at an even place. */
  private add(bytes: Buffer): number {
    const [start, padding] = [this.length, Buffer.alloc(bytes.length % 2)];
    this.parts.push(bytes, padding);
    this.length += bytes.length + padding.length;
    return start;
  }

  private encode(values: number[], width: 2 | 4): Buffer {
    const bytes = Buffer.alloc(width * values.length);
    const write = this.source.isLittleEndian ? 'writeUIntLE' : 'writeUIntBE';
    values.forEach((value, place) => bytes[write](value, width * place, width));
    return bytes;
  }
}
