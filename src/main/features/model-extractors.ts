import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Work } from '../common/control/work';
import { keyOf } from '../common/digest';
import { UserError } from '../common/messages/errors';
import { pixelsOf, type PatchGrid } from '../compute/patch-tokens';
import { DINOV2 } from '../domain/machine/model';
import { reshape, rgbSquare, type PixelShape } from '../images/pixels';
import type { OwnModel } from './choice';
import { dinov2Weights, requireDinov2 } from './dinov2/install';
import { MIDDLE_COLUMNS } from './dinov2/middle-layers';
import { publishedAs, type Recipe } from './dinov2/recipe';
import type { Extractor } from './extractor';
import { ModelRunner } from './onnx/model-runner';
import type { ModelSpec } from './onnx/model-spec';
import { providersFor } from './onnx/providers';

export const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };
const USUAL_SIDE = 224;

/** A model that takes images of one shape. */
export function modelExtractor(
  id: string,
  shape: PixelShape,
  spec: ModelSpec,
  notify: Work['notify'],
): Extractor {
  const runner = new ModelRunner(spec, () => providersFor({ id, shape, spec }, notify), notify);
  return {
    id,
    prepare: (pixels) => reshape(pixels, shape),
    pace: () => runner.pace(),
    async extract(images) {
      if (spec.recipe ?? spec.grid) requireDinov2(spec.recipe?.size);
      return (await runner.run(images)).features;
    },
  };
}

export function dinov2Extractor(recipe: Recipe, notify: Work['notify']): Extractor {
  const { size, side, mergesAt, regions, middleLayers } = recipe;
  const extras = [regions && 'with regions', middleLayers && 'with middle layers'].filter(Boolean);
  const id = [publishedAs(recipe).name, 2, side, ...mergesAt, ...extras].join(' ');
  return {
    ...modelExtractor(id, rgbSquare(side), { file: dinov2Weights(size), recipe, ...IMAGENET }, notify),
    middleColumns: middleLayers && MIDDLE_COLUMNS,
  };
}

export function patchExtractor(grid: PatchGrid, notify: Work['notify']): Extractor {
  const id = `${DINOV2.name} patches 1 ${[grid.columns, grid.rows, grid.across, grid.down].join(' ')}`;
  const spec = { file: dinov2Weights(), grid, ...IMAGENET };
  const extractor = modelExtractor(id, { ...pixelsOf(grid), channels: 3 }, spec, notify);
  // One image is as much work, and as many numbers, as a batch of the others.
  return { ...extractor, pace: async () => ({ inFlight: 1, ...(await extractor.pace?.()), batchSize: 1 }) };
}

export function ownModelExtractor(model: OwnModel, notify: Work['notify']): Extractor {
  const { fingerprint, shape, mean, deviation } = model;
  return modelExtractor(`onnx 1 ${keyOf(fingerprint, shape, mean, deviation)}`, shape, model, notify);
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
  notify: Work['notify'],
): Promise<Pick<OwnModel, 'shape' | 'mean' | 'deviation'>> {
  const settings = ['.', '..']
    .map((way) => join(dirname(file), way, 'preprocessor_config.json'))
    .find(existsSync);
  const config = await readPreprocessor(settings);
  const side = config.crop_size ?? config.size ?? USUAL_SIDE;
  const { takes } = await new ModelRunner({ file, ...IMAGENET }, () => Promise.resolve(['cpu']), notify).run(
    [],
  );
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
