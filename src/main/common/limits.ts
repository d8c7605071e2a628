import { UserError } from './messages/errors';
import { size } from './messages/words';

/** Far above what users bring. Past one, input is refused before it can fill the memory. docs/promises.md lists them. */
export const LIMITS = {
  imagePixels: 250e6,
  imageBytes: 1e9,
  /** JSON, which is streamed, and all that is unpacked from an archive. */
  fileBytes: 4e9,
  /** Any other table or results, and what a workbook holds. It is one string, which cannot pass 2²⁹ characters. */
  textBytes: 512e6,
  archiveEntries: 2e6,
  /** From a worksheet's first cell to its farthest, the empty ones too. */
  sheetCells: 10e6,
  /** Its square must leave room for sums in a float32. */
  featureValue: 1e15,
  folderDepth: 64,
  classes: 5000,
  requestBytes: 64e6,
};

export function checkTextSize(bytes: number, file: string, limit = LIMITS.textBytes): void {
  if (bytes > limit)
    throw new UserError(`${file} holds more than ${size(limit)} of text. Split it into several files.`);
}
