import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { keyOf } from '../common/digest';
import { UserError } from '../common/messages/errors';
import { reshape } from '../images/pixels';
import type { OwnModel } from './choice';
import { dinov2Weights, requireDinov2 } from './dinov2/install';
import type { Recipe } from './dinov2/recipe';
import type { Extractor } from './extractor';
import { ModelRunner } from './onnx/model-runner';

export const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };
const USUAL_SIDE = 224;

type Notify = (notice: string) => void;

export function dinov2Extractor(recipe: Recipe, notify: Notify): Extractor {
  const { side, mergesAt, regions } = recipe;
  const shape = { width: side, height: side, channels: 3 } as const;
  const runner = new ModelRunner({ file: dinov2Weights(), recipe, ...IMAGENET }, notify);
  return {
    id: `dinov2-small 2 ${[side, ...mergesAt].join(' ')}${regions ? ' with regions' : ''}`,
    prepare: (pixels) => reshape(pixels, shape),
    pace: () => runner.pace(),
    async extract(images) {
      requireDinov2();
      return (await runner.run(images)).features;
    },
  };
}

export function ownModelExtractor(model: OwnModel, notify: Notify): Extractor {
  const { fingerprint, shape, mean, deviation } = model;
  const runner = new ModelRunner(model, notify);
  return {
    id: `onnx 1 ${keyOf(fingerprint, shape, mean, deviation)}`,
    prepare: (pixels) => reshape(pixels, shape),
    pace: () => runner.pace(),
    extract: async (images) => (await runner.run(images)).features,
  };
}

const Side = z
  .union([z.int(), z.object({ height: z.int() }).transform(({ height }) => height)])
  .optional()
  .catch(undefined);
const Triple = z
  .array(z.number())
  .min(1)
  .transform((values) => [0, 1, 2].map((channel) => values[channel % values.length]));
const Preprocessor = z.object({
  image_mean: Triple.default(IMAGENET.mean),
  image_std: Triple.default(IMAGENET.deviation),
  do_normalize: z.boolean().default(true),
  crop_size: Side,
  size: Side,
});

/** How to feed a model: from its input, and from a Hugging Face preprocessor_config.json beside it or a folder up. */
export async function inspectModel(
  file: string,
  notify: Notify,
): Promise<Pick<OwnModel, 'shape' | 'mean' | 'deviation'>> {
  const settings = ['.', '..']
    .map((way) => join(dirname(file), way, 'preprocessor_config.json'))
    .find(existsSync);
  const config = await readPreprocessor(settings);
  const side = config.crop_size ?? config.size ?? USUAL_SIDE;
  const { takes } = await new ModelRunner({ file, ...IMAGENET }, notify).run([]);
  return {
    shape: { width: takes.width ?? side, height: takes.height ?? side, channels: takes.channels },
    ...(config.do_normalize
      ? { mean: config.image_mean, deviation: config.image_std }
      : { mean: [0, 0, 0], deviation: [1, 1, 1] }),
  };
}

async function readPreprocessor(file: string | undefined): Promise<z.infer<typeof Preprocessor>> {
  try {
    return Preprocessor.parse(file ? JSON.parse(await readFile(file, 'utf8')) : {});
  } catch (error) {
    throw new UserError(
      `${file} is not a preprocessor's JSON. Mend it, or move it away to use ImageNet's settings.`,
      { cause: error },
    );
  }
}
