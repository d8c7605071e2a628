import { basename } from 'node:path';
import { median } from 'd3-array';
import type { Quality } from '../domain/machine/model';
import type { Pixels, PixelShape } from '../images/pixels';
import { RECIPES, withRegions, type Recipe } from './dinov2/recipe';

/** The fingerprint changes when the file does. */
type FromFile = { file: string; fingerprint: string };
export type OwnModel = FromFile & { kind: 'onnx'; shape: PixelShape; mean: number[]; deviation: number[] };
export type Imported = FromFile & { kind: 'imported' };

/** Those that labelpick can run itself. */
export type RunnableChoice =
  | ({ kind: 'pixels' } & PixelShape)
  | { kind: 'descriptor' }
  | ({ kind: 'dinov2' } & Recipe)
  | OwnModel;

/** Which extractor a project uses. It is recorded, so that adding images cannot change the old ones' features. */
export type ExtractorChoice = RunnableChoice | Imported;

const LARGEST_SMALL_IMAGE = 64;
const LARGEST_PIXEL_SIDE = 32;

type Size = Pick<Pixels, 'width' | 'height'>;

/** The usual size of images like these, if they are small enough to be described by their pixels. */
export function smallSizeOf(sample: Size[]): Size | undefined {
  const width = median(sample, (size) => size.width) ?? Infinity;
  const height = median(sample, (size) => size.height) ?? Infinity;
  return Math.max(width, height) > LARGEST_SMALL_IMAGE ? undefined : { width, height };
}

/** What `builtin` means for images like these. */
export function chooseBuiltin(sample: Pixels[]): RunnableChoice {
  const size = smallSizeOf(sample);
  if (!size) return { kind: 'descriptor' };
  const { width, height } = size;
  const scale = Math.min(1, LARGEST_PIXEL_SIDE / Math.max(width, height));
  const channels = sample.some(hasColour) ? 3 : 1;
  return { kind: 'pixels', width: Math.ceil(width * scale), height: Math.ceil(height * scale), channels };
}

export function chooseDinov2(quality: Quality = 'balanced', size?: Recipe['size']): RunnableChoice {
  return { kind: 'dinov2', ...RECIPES[quality], ...(size && { size }) };
}

export function findsRegions(choice: ExtractorChoice | undefined): boolean {
  return choice?.kind === 'dinov2' && choice.regions === true;
}

/** Only DINOv2 can. */
export function findingRegions(choice: ExtractorChoice): ExtractorChoice {
  return choice.kind === 'dinov2' ? { kind: 'dinov2', ...withRegions(choice) } : choice;
}

/** Pixels serve small grey images, such as digits. A photograph needs more, however small it is. */
export function chooseDefault(sample: Pixels[]): RunnableChoice {
  const builtin = chooseBuiltin(sample);
  return isGreyPixels(builtin) ? builtin : chooseDinov2();
}

export function isGreyPixels(choice: ExtractorChoice): boolean {
  return choice.kind === 'pixels' && choice.channels === 1;
}

/** They say little of what a photo shows. */
export function isWeak(choice: ExtractorChoice): boolean {
  return choice.kind === 'descriptor' || (choice.kind === 'pixels' && choice.channels === 3);
}

function hasColour({ channels, data }: Pixels): boolean {
  return data.some((value, index) => value !== data[index - (index % channels)]);
}

export function describeChoice(choice: ExtractorChoice): string {
  switch (choice.kind) {
    case 'pixels':
      return `${choice.width}×${choice.height} ${choice.channels === 1 ? 'grey' : 'colour'} pixels`;
    case 'descriptor':
      return 'colour, edges and texture';
    case 'dinov2':
      if (choice.regions) return `DINOv2-small${choice.quality === 'fast' ? ', fast' : ''}, with regions`;
      return `DINOv2-${choice.size ?? 'small'}${choice.quality === 'balanced' ? '' : `, ${choice.quality}`}`;
    case 'onnx':
      return `the model ${basename(choice.file)}`;
    case 'imported':
      return `imported from ${basename(choice.file)}`;
  }
}

/** How a project's images are shrunk for the networks that train on pixels. */
export function smallPixelsFor(choice: ExtractorChoice): PixelShape {
  if (choice.kind !== 'pixels') return { width: LARGEST_PIXEL_SIDE, height: LARGEST_PIXEL_SIDE, channels: 3 };
  return { width: choice.width, height: choice.height, channels: choice.channels };
}
