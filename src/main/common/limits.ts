import { UserError } from './messages/errors';
import { size } from './messages/words';

/** Far above what users bring. Past one, input is refused before it can fill the memory. docs/promises.md lists them. */
export const LIMITS = {
  imagePixels: 250e6,
  imageBytes: 1e9,
  /** A table, a vendor's results, or what is unpacked from an archive or a workbook. */
  textBytes: 256e6,
  archiveEntries: 2e6,
  /** From a worksheet's first cell to its farthest, the empty ones too. */
  sheetCells: 10e6,
  /** Its square must leave room for sums in a float32. */
  featureValue: 1e15,
  folderDepth: 64,
  classes: 5000,
  requestBytes: 64e6,
};

export function checkTextSize(bytes: number, file: string): void {
  if (bytes > LIMITS.textBytes)
    throw new UserError(
      `${file} holds more than ${size(LIMITS.textBytes)} of text. Split it into several files.`,
    );
}
