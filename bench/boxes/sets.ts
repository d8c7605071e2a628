// Two real sets with boxes, each image with DINOv2's tokens, which are kept on disk.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join, parse } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { once } from '../../src/main/common/control/once';
import type { Matrix } from '../../src/main/compute/matrix';
import { findRegions } from '../../src/main/features/dinov2/find-regions';
import { dinov2Graph } from '../../src/main/features/dinov2/graph';
import { dinov2Weights } from '../../src/main/features/dinov2/install';
import { withRegions, RECIPES } from '../../src/main/features/dinov2/recipe';
import { IMAGENET } from '../../src/main/features/model-extractors';
import { decode } from '../../src/main/images/decode';
import { reshape } from '../../src/main/images/pixels';
import { floatsOf } from '../../src/main/store/database';
import { unpacked } from '../support/archives';
import { cacheFolder } from '../support/places';

export const BOX_SETS = {
  Aquarium: { folder: 'aquarium', classCount: 7, test: 200, budgets: [150, 400, 800] },
  'NEU-DET': { folder: 'neu-det', classCount: 6, test: 300, budgets: [60, 150, 300] },
};
export type BoxSetName = keyof typeof BOX_SETS;

export interface Picture {
  file: string;
  boxes: { label: number; x: number; y: number; width: number; height: number }[];
  features: Float32Array;
  patches: Matrix;
  regions: Uint8Array;
}

const RECIPE = withRegions(RECIPES.balanced);
const WIDTH = 384;

export async function picturesOf(name: BoxSetName): Promise<Picture[]> {
  const { folder } = BOX_SETS[name];
  const root = join(unpacked(`boxes/${folder}.tar.gz`), folder);
  const pictures: Picture[] = [];
  for (const image of readdirSync(join(root, 'images')).sort()) {
    const [file, stem] = [join(root, 'images', image), parse(image).name];
    const boxes = readFileSync(join(root, 'labels', `${stem}.txt`), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' ').map(Number))
      .map(([label, x, y, width, height]) => ({ label, x: x - width / 2, y: y - height / 2, width, height }));

    const kept = join(cacheFolder(`tokens/${folder}`), stem);
    if (!existsSync(kept)) writeFileSync(kept, await tokensOf(file));
    const data = floatsOf(readFileSync(kept));
    const patches = { rows: data.length / WIDTH - 1, columns: WIDTH, data: data.subarray(WIDTH) };
    pictures.push({ file, boxes, features: data.subarray(0, WIDTH), patches, regions: findRegions(patches) });
  }
  return pictures;
}

const session = once(async () =>
  InferenceSession.create(dinov2Graph(await readFile(dinov2Weights()), RECIPE, 'int8'), {
    intraOpNumThreads: availableParallelism(),
  }),
);

async function tokensOf(file: string): Promise<Float32Array> {
  const { side } = RECIPE;
  const { data } = await reshape((await decode(await readFile(file))).pixels, {
    width: side,
    height: side,
    channels: 3,
  });
  const planes = new Float32Array(data.length);
  data.forEach(
    (value, i) =>
      (planes[(i % 3) * side * side + Math.floor(i / 3)] =
        (value / 255 - IMAGENET.mean[i % 3]) / IMAGENET.deviation[i % 3]),
  );
  const { features } = await (await session()).run({ images: new Tensor(planes, [1, 3, side, side]) });
  return features.data as Float32Array;
}
