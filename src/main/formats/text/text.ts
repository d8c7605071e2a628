import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import { LIMITS } from '../../common/limits';
import { UserError } from '../../common/messages/errors';
import { size } from '../../common/messages/words';
import type { Hints } from '../answers/answers';
import { guessedEncoding, markedEncoding } from './encodings';

const SAMPLE_BYTES = 1 << 22;

/** A file's content, from a disk or an archive. `name` is for messages. */
export interface Document {
  name: string;
  bytes: Buffer;
}

export interface DecodedText {
  text: string;
  /** The encoding, if it had to be guessed. */
  guess?: string;
}

export async function readDocument(file: string): Promise<Document> {
  checkTextSize((await stat(file)).size, file);
  return { name: file, bytes: await readFile(file) };
}

export async function readText(file: string): Promise<string> {
  return (await decodeText(await readDocument(file))).text;
}

export function checkTextSize(bytes: number, file: string): void {
  if (bytes > LIMITS.textBytes)
    throw new UserError(
      `${file} holds more than ${size(LIMITS.textBytes)} of text. Split it into several files.`,
    );
}

export async function decodeText(document: Document, hints?: Hints): Promise<DecodedText> {
  const { encoding, guess } = await encodingOf(document, hints);
  // Papa Parse expects one kind of line end, and a file that was appended to may have two.
  const text = iconv.decode(document.bytes, encoding).replace(/\r\n?/g, '\n');
  if (text.slice(0, 100).includes('\0'))
    throw new UserError(
      `${document.name} is not text, or is UTF-16 without saying so. Save it as UTF-8, or choose its encoding (--encoding).`,
    );
  return { text, guess };
}

/** For a file that is too large to hold. */
export async function streamText(file: string): Promise<NodeJS.ReadableStream> {
  const sample = await buffer(createReadStream(file, { end: SAMPLE_BYTES }));
  // To the end of a line, since half a letter is not UTF-8.
  const bytes = sample.subarray(0, sample.lastIndexOf('\n') + 1 || undefined);
  const { encoding } = await encodingOf({ name: file, bytes });
  // A failure reaches whoever reads from the decoder.
  return pipeline(createReadStream(file), iconv.decodeStream(encoding), () => {});
}

export function checkEncoding(name: string): void {
  if (!iconv.encodingExists(name))
    throw new UserError(
      `There is no encoding "${String(name)}". Give one such as windows-1252, shift_jis or macintosh.`,
    );
}

async function encodingOf(
  { name, bytes }: Document,
  { encoding: chosen, classes }: Hints = {},
): Promise<{ encoding: string; guess?: string }> {
  const kind = await fileTypeFromBuffer(bytes);
  if (kind && ['xlsx', 'ods', 'cfb', 'zip', 'gz', 'parquet', 'sqlite', 'pdf'].includes(kind.ext))
    throw new UserError(
      `${name} is an archive, or a kind of workbook that cannot be read here. Save it as CSV.`,
    );
  const stated = markedEncoding(bytes) ?? chosen;
  const guess = stated === undefined ? guessedEncoding(bytes, classes) : undefined;
  return { encoding: stated ?? guess ?? 'utf-8', guess };
}
