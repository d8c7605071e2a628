import { basename } from 'node:path';
import { median } from 'd3-array';
import { z } from 'zod';
import type { Quality } from '../domain/machine/model';
import type { Pixels, PixelShape } from '../images/pixels';
import { Recipe, RECIPES, withRegions } from './dinov2/recipe';

const Shape = z.object({ width: z.int(), height: z.int(), channels: z.literal([1, 3]) });
/** The fingerprint changes when the file does. */
const FromFile = z.object({ file: z.string(), fingerprint: z.string() });
const OwnModel = FromFile.extend({
  kind: z.literal('onnx'),
  shape: Shape,
  mean: z.array(z.number()),
  deviation: z.array(z.number()),
});
const Imported = FromFile.extend({ kind: z.literal('imported') });

const ExtractorChoice = z.discriminatedUnion('kind', [
  Shape.extend({ kind: z.literal('pixels') }),
  z.object({ kind: z.literal('descriptor') }),
  Recipe.extend({ kind: z.literal('dinov2') }),
  OwnModel,
  Imported,
]);

/** Which extractor a project uses. It is recorded, so that adding images cannot change the old ones' features. */
export type ExtractorChoice = z.infer<typeof ExtractorChoice>;
/** Those that labelpick can run itself. */
export type RunnableChoice = Exclude<ExtractorChoice, Imported>;
export type OwnModel = z.infer<typeof OwnModel>;
export type Imported = z.infer<typeof Imported>;

const LARGEST_SMALL_IMAGE = 64;
const LARGEST_PIXEL_SIDE = 32;

/** What `builtin` means for images like these. */
export function chooseBuiltin(sample: Pixels[]): RunnableChoice {
  const width = median(sample, (pixels) => pixels.width) ?? Infinity;
  const height = median(sample, (pixels) => pixels.height) ?? Infinity;
  if (Math.max(width, height) > LARGEST_SMALL_IMAGE) return { kind: 'descriptor' };
  const scale = Math.min(1, LARGEST_PIXEL_SIDE / Math.max(width, height));
  const channels = sample.some(hasColour) ? 3 : 1;
  return { kind: 'pixels', width: Math.ceil(width * scale), height: Math.ceil(height * scale), channels };
}

export function chooseDinov2(quality: Quality = 'balanced'): RunnableChoice {
  return { kind: 'dinov2', ...RECIPES[quality] };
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

function hasColour({ channels, data }: Pixels): boolean {
  return data.some((value, index) => value !== data[index - (index % channels)]);
}

export function parseChoice(recorded: string): ExtractorChoice {
  return ExtractorChoice.parse(JSON.parse(recorded));
}

export function describeChoice(choice: ExtractorChoice): string {
  switch (choice.kind) {
    case 'pixels':
      return `${choice.width}×${choice.height} ${choice.channels === 1 ? 'grey' : 'colour'} pixels`;
    case 'descriptor':
      return 'colour, edges and texture';
    case 'dinov2':
      if (choice.regions) return `DINOv2-small${choice.quality === 'fast' ? ', fast' : ''}, with regions`;
      return choice.quality === 'balanced' ? 'DINOv2-small' : `DINOv2-small, ${choice.quality}`;
    case 'onnx':
      return `the model ${basename(choice.file)}`;
    case 'imported':
      return `imported from ${basename(choice.file)}`;
  }
}

/** What these features lose against those that a new project of photographs would get. */
export function weaknessOf(choice: ExtractorChoice): string | undefined {
  if (choice.kind === 'descriptor')
    return 'Colour, edges and texture say little of what a photo shows, so images of different things can pass for alike.';
  if (choice.kind === 'pixels' && choice.channels === 3)
    return 'Pixels say so little of what a photo shows that no strategy does better than random on them.';
  return undefined;
}

/** How a project's images are shrunk for the networks that train on pixels. */
export function smallPixelsFor(choice: ExtractorChoice): PixelShape {
  const { width, height, channels } =
    choice.kind === 'pixels'
      ? choice
      : { width: LARGEST_PIXEL_SIDE, height: LARGEST_PIXEL_SIDE, channels: 3 as const };
  return { width, height, channels };
}
