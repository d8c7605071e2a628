// Times DINOv2 on the ONNX provider that LABELPICK_PROVIDER names, from pixels.
import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { RECIPES } from '../../src/main/features/dinov2/recipe';
import { range } from 'd3-array';
import { dinov2Weights, hasDinov2 } from '../../src/main/features/dinov2/install';
import { rate, timed } from '../speed/report';
import { answerWith, TINY } from './outcome';

const recipe = RECIPES.balanced;
const SIDE = recipe.side;
const [BATCHES, BATCH_SIZE] = TINY ? [1, 1] : [8, 16];

answerWith(async () => {
  if (!hasDinov2()) return { problem: 'Run "labelpick setup model" first.' };
  const provider = process.env.LABELPICK_PROVIDER ?? 'cpu';
  const { loadImageModel } = await import('../../src/main/features/onnx/image-model');
  const describe = await loadImageModel(
    { file: dinov2Weights(), recipe, mean: [0, 0, 0], deviation: [1, 1, 1] },
    provider,
    availableParallelism(),
  );
  const images = range(BATCH_SIZE).map((image) => ({
    width: SIDE,
    height: SIDE,
    channels: 3 as const,
    data: new Uint8Array(3 * SIDE ** 2).map((_, i) => i * (image + 1)),
  }));
  const first = await describe(images);
  const [seconds, last] = await timed(async () => {
    for (let batch = 1; batch < BATCHES; batch++) await describe(images);
    return describe(images);
  });
  const repeats = isDeepStrictEqual(first, last);
  const count = BATCHES * BATCH_SIZE;
  return {
    device: `ONNX Runtime · ${provider}`,
    timings: [{ work: `DINOv2 on ${count} images`, seconds, note: rate(count, seconds), repeats }],
  };
});
