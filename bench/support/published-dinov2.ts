import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dinov2Graph } from '../../src/main/features/dinov2/graph';
import { dinov2Weights } from '../../src/main/features/dinov2/install';
import { RECIPES } from '../../src/main/features/dinov2/recipe';
import type { Extractor } from '../../src/main/features/extractor';
import { IMAGENET, ownModelExtractor } from '../../src/main/features/model-extractors';
import { centreCrop } from './centre-crop';

/** DINOv2 as its makers run it: on the middle 224 pixels of 256, in float32. Its graph is written to `folder`. */
export function publishedDinov2(folder: string): Extractor {
  const file = join(folder, 'dinov2.onnx');
  writeFileSync(
    file,
    dinov2Graph(readFileSync(dinov2Weights()), { ...RECIPES.best, middleLayers: undefined }, 'float32'),
  );
  const shape = { width: 224, height: 224, channels: 3 } as const;
  return {
    ...ownModelExtractor({ kind: 'onnx', file, fingerprint: 'published', shape, ...IMAGENET }, console.error),
    prepare: (pixels) => centreCrop(pixels, shape, 256),
  };
}
