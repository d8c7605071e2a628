import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import { readingEvents } from '../../common/files/reading-events';
import { checkTextSize, LIMITS } from '../../common/limits';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { guessedEncoding } from './encoding';
import type { Sieve } from './json-stream';
import { parseXml, type XmlElement } from './xml';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe0000: 'utf-32le', fffe: 'utf-16le', feff: 'utf-16be' };
const NO_TEXT = ['xlsx', 'ods', 'cfb', 'zip', 'gz', 'parquet', 'sqlite', 'pdf'];
const SAMPLE_BYTES = 1 << 22;
/** Below this, JSON is parsed at once, which is nearly twice as fast. */
export const STREAMED_BYTES = 16e6;
const JSON_START = /^\s*(\[\s*[{\]]|\{\s*")/;

/** A file's content, from a disk or an archive. */
export interface Document {
  /** For messages. */
  name: string;
  /** Within its folder or archive, if it was read from one. */
  path?: string;
  /** Its lines end in `\n`. A workbook has none, and of streamed JSON it is only the start. */
  text: string;
  /** Only if it was streamed. `parsed` gives any document its tree. */
  json?: unknown[];
  worksheets?: string[][][];
  guessedEncoding?: string;
}

/** A file on a disk or in an archive, before it is read. */
export interface FileSource {
  name: string;
  bytes: number;
  /** If the user has chosen one. */
  encoding?: string;
  read(): Promise<Buffer>;
  stream(): AsyncIterable<Buffer>;
}

export async function sourceAt(file: string, encoding?: string): Promise<FileSource> {
  return {
    name: file,
    bytes: (await stat(file)).size,
    encoding,
    read: () => readFile(file),
    stream: () => createReadStream(file),
  };
}

export async function readDocument(file: string, encoding?: string): Promise<Document> {
  return readSource(await sourceAt(file, encoding));
}

/** `sieve` is for JSON that is streamed. A smaller file is held whole. */
export async function readSource(source: FileSource, sieve?: Sieve): Promise<Document> {
  const { name, bytes, encoding } = source;
  checkTextSize(bytes, name, LIMITS.fileBytes);
  const streamed = bytes > STREAMED_BYTES ? await streamedJson(source, sieve) : undefined;
  if (streamed) return streamed;
  checkTextSize(bytes, name);
  return documentOf(name, await source.read(), encoding);
}

/** Undefined if it is no JSON. */
async function streamedJson(source: FileSource, sieve?: Sieve): Promise<Document | undefined> {
  const { name, bytes } = source;
  const sample = await startOf(source.stream());
  if (await fileTypeFromBuffer(sample).then((type) => NO_TEXT.includes(type?.ext ?? ''))) return undefined;
  // To the last comma, since half a letter is not UTF-8.
  const whole = sample.subarray(0, sample.lastIndexOf(',') + 1 || undefined);
  const { encoding, guess } = await encodingOf(name, whole, source.encoding);
  const text = iconv.decode(whole, encoding);
  if (!JSON_START.test(text)) return undefined;

  async function* decoded(): AsyncGenerator<string> {
    const decoder = iconv.getDecoder(encoding);
    let done = 0;
    readingEvents.emit('started', name, Math.floor(bytes / 1e6));
    for await (const chunk of source.stream()) {
      yield decoder.write(chunk);
      if (Math.floor(done / 1e6) < Math.floor((done += chunk.length) / 1e6)) readingEvents.emit('advanced');
    }
    yield decoder.end() ?? '';
  }
  const { parseStream } = await import('./json-stream');
  try {
    return { name, text, guessedEncoding: guess, json: await parseStream(decoded(), source, sieve) };
  } catch (error) {
    if (error instanceof RangeError)
      throw new UserError(
        `${name} has a value that is too long or too deep to hold. Export it without images.`,
      );
    throw error instanceof SyntaxError ? notWhole(name, error) : error;
  }
}

async function startOf(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((bytes += chunk.length) >= SAMPLE_BYTES) break;
  }
  return Buffer.concat(chunks);
}

async function documentOf(name: string, bytes: Buffer, chosen?: string): Promise<Document> {
  if ((await fileTypeFromBuffer(bytes))?.ext === 'xlsx')
    return { name, text: '', worksheets: await (await import('./workbook')).worksheetsOf(name, bytes) };
  const { encoding, guess } = await encodingOf(name, bytes, chosen);
  // Papa Parse expects one kind of line end, and a file that was appended to may have two.
  const text = iconv.decode(bytes, encoding).replace(/\r\n?/g, '\n');
  if (text.slice(0, 100).includes('\0'))
    throw new UserError({
      text: `${name} is not text, or is UTF-16 without saying so. Save it as UTF-8, or choose its encoding.`,
      remedy: 'chooseEncoding',
    });
  return { name, text, guessedEncoding: guess };
}

/** For a file that is too large to hold. */
export async function streamText(file: string): Promise<NodeJS.ReadableStream> {
  const sample = await startOf(createReadStream(file));
  // To the end of a line, since half a letter is not UTF-8.
  const { encoding } = await encodingOf(file, sample.subarray(0, sample.lastIndexOf('\n') + 1 || undefined));
  // A failure reaches whoever reads from the decoder.
  return pipeline(createReadStream(file), iconv.decodeStream(encoding), () => {});
}

async function encodingOf(name: string, bytes: Buffer, chosen?: string) {
  if (NO_TEXT.includes((await fileTypeFromBuffer(bytes))?.ext ?? ''))
    throw new UserError(
      `${name} is an archive, or a kind of workbook that cannot be read here. Save it as CSV.`,
    );
  const start = bytes.toString('hex', 0, 4);
  const stated = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1] ?? chosen;
  const guess = stated === undefined ? guessedEncoding(bytes) : undefined;
  return { encoding: stated ?? guess ?? 'utf-8', guess };
}

export function filledLines({ text }: Document): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

/** A document with its tree, if it is JSON or XML. JSON Lines have a value for each line. */
export type ParsedDocument = Document & { xml?: XmlElement };

export function parsed(document: ParsedDocument): ParsedDocument {
  if (document.json ?? document.xml) return document;
  const { name, text } = document;
  if (/^\s*<(\?xml|annotation|!)/.test(text)) return { ...document, xml: parseXml(text.trimStart(), name) };
  if (!JSON_START.test(text)) return document;
  const values = /^\s*\{[^\n]*\}[ \t]*\n\s*\{/.test(text) ? filledLines(document) : [text.trim()];
  try {
    return { ...document, json: values.map((value): unknown => JSON.parse(value)) };
  } catch (error) {
    throw notWhole(name, error);
  }
}

function notWhole(name: string, error: unknown): UserError {
  return new UserError(`${name} is not whole JSON (${firstLine(messageOf(error))}). Download it again.`);
}
