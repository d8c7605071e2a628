// Pictures with a red disc and a blue square in known places, for a detector or a segmenter to learn.
import { join } from 'node:path';
import { range } from 'd3-array';
import sharp from 'sharp';
import { seeded } from '../../src/main/compute/random';
import { write } from './files';
import { bitmapOf, runsIn } from './mask-pictures';

export const SCENE = { width: 200, height: 160 };
export const THINGS = ['disc', 'square'];

/** Their boxes are in pixels. */
export function thingsIn(scene) {
  const random = seeded(scene, 'scene');
  return THINGS.map((name, place) => {
    const side = 2 * Math.round(22 + 12 * random());
    const [x, y] = [
      100 * ((scene + place) % 2) + 5 + Math.round(20 * random()),
      5 + Math.round(80 * random()),
    ];
    const isInside = (across, down) =>
      name === 'disc'
        ? Math.hypot(across + 0.5 - x - side / 2, down + 0.5 - y - side / 2) < side / 2
        : across >= x && across < x + side && down >= y && down < y + side;
    return { name, bbox: [x, y, side, side], bitmap: bitmapOf(SCENE.height, SCENE.width, isInside) };
  });
}

function pictureOf(scene) {
  const [[disc, square], random] = [thingsIn(scene), seeded(scene, 'ground')];
  const colours = range(SCENE.width * SCENE.height).flatMap((at) =>
    disc.bitmap.pixels[at]
      ? [220, 30, 30]
      : square.bitmap.pixels[at]
        ? [30, 40, 220]
        : [60, 120 + 50 * random(), 60],
  );
  return sharp(Uint8Array.from(colours), { raw: { ...SCENE, channels: 3 } })
    .png()
    .toBuffer();
}

/** As a vendor would send them. `nameOf` gives a scene's file. */
export function cocoOf(scenes, task, nameOf = (scene) => `${scene}.png`) {
  return {
    images: scenes.map((id) => ({ id, file_name: nameOf(id), ...SCENE })),
    categories: THINGS.map((name, id) => ({ id, name })),
    annotations: scenes.flatMap((image_id) =>
      thingsIn(image_id).map(({ bbox, bitmap }, category_id) => ({
        image_id,
        category_id,
        bbox,
        segmentation: task === 'masks' ? runsIn(bitmap) : undefined,
      })),
    ),
  };
}

/** Writes `pool/N.png`, and a COCO file that labels the first of them. */
export async function writeScenes(folder, task, { scenes, labeled }) {
  for (const scene of range(scenes)) write(join(folder, `pool/${scene}.png`), await pictureOf(scene));
  const labels = write(join(folder, 'labels.json'), JSON.stringify(cocoOf(range(labeled), task)));
  return { project: join(folder, 'scenes.labelpick'), pool: join(folder, 'pool'), labels };
}

export function overlapOf(one, other) {
  const count = (counts) => one.filter((pixel, at) => counts(pixel, other[at])).length;
  return count((a, b) => a && b) / count((a, b) => a || b);
}
