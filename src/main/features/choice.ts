import { median } from 'd3-array';
import { z } from 'zod';
import type { Pixels, PixelShape } from '../images/pixels';
import type { Extractor } from './extractor';
import { photoDescriptor } from './photo-descriptor';
import { pixelExtractor } from './pixel-features';

const ExtractorChoice = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pixels'), width: z.int(), height: z.int(), channels: z.literal([1, 3]) }),
  z.object({ kind: z.literal('descriptor') }),
]);

/** Which extractor a project uses. It is recorded, so that adding images cannot change the old ones' features. */
export type ExtractorChoice = z.infer<typeof ExtractorChoice>;

const LARGEST_SMALL_IMAGE = 64;
const LARGEST_PIXEL_SIDE = 32;

/** What `builtin` means for images like these. */
export function chooseBuiltin(sample: Pixels[]): ExtractorChoice {
  const width = median(sample, (pixels) => pixels.width) ?? Infinity;
  const height = median(sample, (pixels) => pixels.height) ?? Infinity;
  if (Math.max(width, height) > LARGEST_SMALL_IMAGE) return { kind: 'descriptor' };
  const scale = Math.min(1, LARGEST_PIXEL_SIDE / Math.max(width, height));
  const channels = sample.some(hasColour) ? 3 : 1;
  return { kind: 'pixels', width: Math.ceil(width * scale), height: Math.ceil(height * scale), channels };
}

function hasColour({ channels, data }: Pixels): boolean {
  return data.some((value, index) => value !== data[index - (index % channels)]);
}

export function parseChoice(recorded: string): ExtractorChoice {
  return ExtractorChoice.parse(JSON.parse(recorded));
}

export function extractorFor(choice: ExtractorChoice): Extractor {
  return choice.kind === 'pixels' ? pixelExtractor(choice) : photoDescriptor;
}

export function describeChoice(choice: ExtractorChoice): string {
  if (choice.kind === 'descriptor') return 'colour, edges and texture';
  return `${choice.width}×${choice.height} ${choice.channels === 1 ? 'grey' : 'colour'} pixels`;
}

/** How a project's images are shrunk for the networks that train on pixels. */
export function smallPixelsFor(choice: ExtractorChoice): PixelShape {
  const { width, height, channels } =
    choice.kind === 'pixels'
      ? choice
      : { width: LARGEST_PIXEL_SIDE, height: LARGEST_PIXEL_SIDE, channels: 3 as const };
  return { width, height, channels };
}
