import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import { checkTextSize } from '../../common/limits';
import { firstLine, messageOf, UserError } from '../../common/messages/errors';
import { guessedEncoding } from './encoding';
import { parseXml, type XmlElement } from './xml';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe0000: 'utf-32le', fffe: 'utf-16le', feff: 'utf-16be' };
const NO_TEXT = ['xlsx', 'ods', 'cfb', 'zip', 'gz', 'parquet', 'sqlite', 'pdf'];
const SAMPLE_BYTES = 1 << 22;

/** A file's content, from a disk or an archive. */
export interface Document {
  /** For messages. */
  name: string;
  /** Its lines end in `\n`. A workbook has none. */
  text: string;
  worksheets?: string[][][];
  guessedEncoding?: string;
}

export async function readDocument(file: string, encoding?: string): Promise<Document> {
  checkTextSize((await stat(file)).size, file);
  return documentOf(file, await readFile(file), encoding);
}

export async function documentOf(name: string, bytes: Buffer, chosen?: string): Promise<Document> {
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
  const sample = await buffer(createReadStream(file, { end: SAMPLE_BYTES }));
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
export type ParsedDocument = Document & { json?: unknown[]; xml?: XmlElement };

export function parsed(document: Document): ParsedDocument {
  const { name, text } = document;
  if (/^\s*<(\?xml|annotation|!)/.test(text)) return { ...document, xml: parseXml(text.trimStart(), name) };
  if (!/^\s*(\[\s*[{\]]|\{\s*")/.test(text)) return document;
  const values = /^\s*\{[^\n]*\}[ \t]*\n\s*\{/.test(text) ? filledLines(document) : [text.trim()];
  try {
    return { ...document, json: values.map((value): unknown => JSON.parse(value)) };
  } catch (error) {
    throw new UserError(`${name} is not whole JSON (${firstLine(messageOf(error))}). Download it again.`);
  }
}
