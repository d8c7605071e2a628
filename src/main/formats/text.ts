import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import chardet from 'chardet';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import { UserError } from '../common/errors';
import { LIMITS } from '../common/limits';
import { size } from '../common/words';

const SAMPLE_BYTES = 1 << 22;
const TELLING_BYTES = 1 << 16;

export async function readText(file: string): Promise<string> {
  checkTextSize((await stat(file)).size, file);
  return decodeText(await readFile(file), file);
}

export function checkTextSize(bytes: number, file: string): void {
  if (bytes > LIMITS.textBytes)
    throw new UserError(
      `${file} holds more than ${size(LIMITS.textBytes)} of text. Split it into several files.`,
    );
}

export async function decodeText(bytes: Buffer, file: string): Promise<string> {
  // Papa Parse expects one kind of line end, and a file that was appended to may have two.
  return iconv.decode(bytes, await encodingOf(bytes, file)).replace(/\r\n?/g, '\n');
}

/** For a file that is too large to hold. */
export async function streamText(file: string): Promise<NodeJS.ReadableStream> {
  const decoder = iconv.decodeStream(
    await encodingOf(await buffer(createReadStream(file, { end: SAMPLE_BYTES })), file),
  );
  // A failure reaches whoever reads from the decoder.
  return pipeline(createReadStream(file), decoder, () => {});
}

async function encodingOf(bytes: Buffer, file: string): Promise<string> {
  const kind = await fileTypeFromBuffer(bytes);
  if (kind && ['xlsx', 'ods', 'cfb', 'zip', 'gz'].includes(kind.ext)) {
    throw new UserError(
      `${file} is an archive, or a kind of workbook that cannot be read here. Save it as CSV.`,
    );
  }
  // With only a letter or two beyond ASCII, the detector can take UTF-8 for something else.
  return (!isUtf8(bytes) && chardet.detect(telling(bytes))) || 'utf8';
}

/** Detection is slow, so of a large file it sees only the part where ASCII ends. */
function telling(bytes: Buffer): Buffer {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - TELLING_BYTES / 2);
  return bytes.subarray(start, start + TELLING_BYTES);
}
