import { isUtf8 } from 'node:buffer';
import { join, posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { sum } from 'd3-array';
import iconv from 'iconv-lite';
import { fromBufferPromise, getFileNameLowLevel, openPromise, type Entry } from 'yauzl';
import { isClutter } from '../../common/files/file-names';
import { walkFolder } from '../../common/files/walk';
import { LIMITS } from '../../common/limits';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { guessedEncoding } from '../text/encodings';
import { checkTextSize, readDocument, type Document } from '../text/text';

/** A zip archive, or the folder that it was unpacked to. */
export interface Bundle {
  /** Of its files, with forward slashes. */
  paths: string[];
  read: (path: string) => Promise<Document>;
  /** Unless it is an archive. */
  folder?: string;
}

const NAME_IS_UTF8 = 0x800;
const UNICODE_NAME_FIELD = 0x7075;

export async function folderBundle(folder: string): Promise<Bundle> {
  const paths: string[] = [];
  for await (const { path, problem } of walkFolder(folder)) if (!problem) paths.push(path);
  return { paths, folder, read: (path) => readDocument(join(folder, path)) };
}

/** Nothing is unpacked but the files that are asked for. The reader holds each entry to the size that it claims. */
export async function withZip<Result>(
  source: string | Document,
  use: (bundle: Bundle, unpackedBytes: number) => Promise<Result>,
  encoding?: string,
): Promise<Result> {
  const file = typeof source === 'string' ? source : source.name;
  const damaged = (error: unknown): never => {
    throw new UserError(
      `${file} is damaged or incomplete (${firstLine(messageOf(error))}). Download it again.`,
    );
  };
  const options = { autoClose: false, decodeStrings: false };
  const opening =
    typeof source === 'string' ? openPromise(source, options) : fromBufferPromise(source.bytes, options);
  const zip = await opening.catch(damaged);
  try {
    if (zip.entryCount > LIMITS.archiveEntries)
      throw new UserError(
        `${file} has more than ${count(LIMITS.archiveEntries, 'file')}. Export it without images.`,
      );
    const listed: Entry[] = [];
    const list = async (): Promise<void> => {
      for await (const entry of zip.eachEntry()) listed.push(entry);
    };
    await list().catch(damaged);
    const entries = index(listed, nameReader(listed, encoding));

    let unpacked = 0;
    async function read(path: string): Promise<Document> {
      const entry = entries.get(path) as Entry;
      checkTextSize((unpacked += entry.uncompressedSize), file);
      if (entry.isEncrypted()) throw new UserError(`${file} has a password. Unzip it, and give the folder.`);
      return {
        name: `${path} in ${file}`,
        bytes: await zip.openReadStreamPromise(entry).then(buffer).catch(damaged),
      };
    }
    const paths = [...entries.keys()].filter(
      (path) => !path.endsWith('/') && !path.split('/').some(isClutter),
    );
    return await use(
      { paths, read },
      sum(listed, ({ uncompressedSize }) => uncompressedSize),
    );
  } finally {
    zip.close();
  }
}

function index(entries: Entry[], nameOf: (entry: Entry) => string): Map<string, Entry> {
  // A Mac stores a letter and its accent apart.
  const pathOf = (entry: Entry): string =>
    posix.normalize(nameOf(entry).normalize('NFC').replaceAll('\\', '/'));
  return new Map(entries.map((entry) => [pathOf(entry), entry]));
}

/** A Mac's Finder writes UTF-8 without saying so, and Windows writes the code page of its console. */
function nameReader(entries: Entry[], chosen: string | undefined): (entry: Entry) => string {
  const saysSo = ({ generalPurposeBitFlag, extraFields }: Entry): boolean =>
    (generalPurposeBitFlag & NAME_IS_UTF8) !== 0 || extraFields.some(({ id }) => id === UNICODE_NAME_FIELD);
  const names = Buffer.concat(
    entries.flatMap((entry) => (saysSo(entry) ? [] : [entry.fileNameRaw, Buffer.from('\n')])),
  );
  const guess = guessedEncoding(names) ?? 'utf-8';
  const encoding = chosen ?? (/^(windows-125[02]|ISO-8859-2)$/.test(guess) ? 'cp850' : guess);
  return (entry) =>
    saysSo(entry)
      ? getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
      : iconv.decode(entry.fileNameRaw, isUtf8(names) ? 'utf-8' : encoding);
}
