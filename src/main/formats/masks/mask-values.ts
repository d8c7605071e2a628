import type { Mask, MaskSize } from '../../domain/labels/mask';

/** What a picture of classes holds. */
export interface MaskFile {
  size: MaskSize;
  /** By value. A colour is its red, green and blue as one number. */
  masks: Map<number, Mask>;
  kind: 'numbers' | 'colours';
  /** If the numbers are places in a palette, its colours. */
  palette?: number[];
}

const GREY_STEP = 0x010101;

export function isGrey(colour: number): boolean {
  return colour % GREY_STEP === 0;
}

export function levelOf(grey: number): number {
  return grey / GREY_STEP;
}

/** NaN for a number too large to be a grey. */
export function colourOf({ kind, palette }: MaskFile, value: number): number {
  if (kind === 'colours') return value;
  return palette ? palette[value] : value < 256 ? value * GREY_STEP : NaN;
}
