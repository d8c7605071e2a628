import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import { fromBufferPromise, getFileNameLowLevel, openPromise, type Entry } from 'yauzl';
import { LIMITS } from '../../common/limits';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { guessedEncoding } from './encoding';

const NAME_IS_UTF8 = 0x800;
const UNICODE_NAME_FIELD = 0x7075;

export interface ZipEntry {
  /** With forward slashes. */
  path: string;
  /** The reader holds an entry to the size that it claims. */
  size: number;
  unpack: () => Promise<Buffer>;
  stream: () => AsyncIterable<Buffer>;
}

/** Nothing is unpacked but the entries that are asked for. Without `bytes`, the file is read from the disk. */
export async function withZip<Result>(
  { file, bytes, encoding }: { file: string; bytes?: Buffer; encoding?: string },
  use: (entries: ZipEntry[]) => Promise<Result>,
): Promise<Result> {
  const damaged = (error: unknown): never => {
    throw new UserError(
      `${file} is damaged or incomplete (${firstLine(messageOf(error))}). Download it again.`,
    );
  };
  const options = { autoClose: false, decodeStrings: false };
  const zip = await (bytes ? fromBufferPromise(bytes, options) : openPromise(file, options)).catch(damaged);
  async function list(): Promise<Entry[]> {
    const listed = [];
    for await (const entry of zip.eachEntry()) listed.push(entry);
    return listed;
  }
  function open(entry: Entry): Promise<Readable> {
    if (entry.isEncrypted()) throw new UserError(`${file} has a password. Unzip it, and give the folder.`);
    return zip.openReadStreamPromise(entry);
  }
  const unpack = (entry: Entry): Promise<Buffer> => open(entry).then(buffer).catch(damaged);
  async function* stream(entry: Entry): AsyncGenerator<Buffer> {
    const opened = open(entry);
    try {
      yield* await opened;
    } catch (error) {
      damaged(error);
    }
  }
  try {
    if (zip.entryCount > LIMITS.archiveEntries)
      throw new UserError(
        `${file} has more than ${count(LIMITS.archiveEntries, 'file')}. Export it without images.`,
      );
    const listed = await list().catch(damaged);
    const nameOf = nameReader(listed, encoding);
    return await use(
      listed.map((entry) => ({
        // A Mac stores a letter and its accent apart.
        path: posix.normalize(nameOf(entry).normalize('NFC').replaceAll('\\', '/')),
        size: entry.uncompressedSize,
        unpack: () => unpack(entry),
        stream: () => stream(entry),
      })),
    );
  } finally {
    zip.close();
  }
}

/** A Mac's Finder writes UTF-8 without saying so, and Windows writes the code page of its console. */
function nameReader(entries: Entry[], chosen: string | undefined): (entry: Entry) => string {
  const saysSo = ({ generalPurposeBitFlag, extraFields }: Entry): boolean =>
    (generalPurposeBitFlag & NAME_IS_UTF8) !== 0 || extraFields.some(({ id }) => id === UNICODE_NAME_FIELD);
  const guess = guessedEncoding(
    Buffer.concat(entries.flatMap((entry) => (saysSo(entry) ? [] : [entry.fileNameRaw, Buffer.from('\n')]))),
  );
  const encoding = guess ? (chosen ?? guess.replace(/^(windows-125[02]|ISO-8859-2)$/, 'cp850')) : 'utf-8';
  return (entry) =>
    saysSo(entry)
      ? getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
      : iconv.decode(entry.fileNameRaw, encoding);
}
