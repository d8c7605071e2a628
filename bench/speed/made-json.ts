// Files of the size and the shape of real ones, written a record at a time.
import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { range } from 'd3-array';
import { PNG } from 'pngjs';
import { seeded } from '../../src/main/compute/random';

const [WIDTH, HEIGHT] = [640, 480];
const FOLDERS = 100;
/** As in COCO's training file of 2017, which has 860,001 annotations of 118,287 images. */
const OBJECTS_IN_AN_IMAGE = 860 / 118;
const CROWDS = 0.012;

const nameOf = (image: number): string => `${image % FOLDERS}/${String(image).padStart(12, '0')}.png`;

/** Tiny pictures of noise, since the files that describe them are what is timed. */
export function writePool(folder: string, images: number): void {
  for (const part of range(FOLDERS)) mkdirSync(join(folder, String(part)), { recursive: true });
  const [random, picture] = [seeded(0, 'pool'), new PNG({ width: 16, height: 12 })];
  for (const image of range(images)) {
    picture.data.forEach((_, place) => (picture.data[place] = place % 4 === 3 ? 255 : 256 * random()));
    writeFileSync(join(folder, nameOf(image)), PNG.sync.write(picture, { colorType: 2, filterType: 0 }));
  }
}

function* listOf(length: number, record: (place: number) => string): Generator<string> {
  yield '[';
  for (let start = 0; start < length; start += 500)
    yield (
      (start > 0 ? ',' : '') +
      range(start, Math.min(length, start + 500))
        .map(record)
        .join()
    );
  yield ']';
}

/** Its annotations come first, and in no order. */
export function writeCoco(file: string, images: number): Promise<void> {
  const random = seeded(0, 'coco');
  const within = (from: number, span: number): number => Math.round(100 * (from + span * random())) / 100;
  function annotation(id: number): string {
    const bbox = [within(0, 400), within(0, 300), within(20, 200), within(20, 150)];
    const iscrowd = Number(random() < CROWDS);
    const runs = range(iscrowd ? 600 : 0).map(() => Math.ceil(400 * random()));
    const polygon = range(Math.floor(within(4, 46))).flatMap(() => [
      within(bbox[0], bbox[2]),
      within(bbox[1], bbox[3]),
    ]);
    const segmentation = iscrowd
      ? { counts: [...runs, runs.reduce((rest, run) => rest - run, WIDTH * HEIGHT)], size: [HEIGHT, WIDTH] }
      : [polygon];
    const [image_id, category_id] = [images, 80].map((count) => Math.floor(count * random()));
    return JSON.stringify({
      segmentation,
      area: bbox[2] * bbox[3] * random(),
      iscrowd,
      image_id,
      bbox,
      category_id,
      id,
    });
  }
  const image = (id: number): string =>
    JSON.stringify({
      license: 1,
      file_name: nameOf(id),
      height: HEIGHT,
      width: WIDTH,
      date_captured: '2013-11-14 11:18:45',
      id,
    });
  const categories = range(80).map((id) => ({ id, name: `class ${id}`, supercategory: '' }));
  return pipeline(function* () {
    yield '{"annotations":';
    yield* listOf(Math.round(images * OBJECTS_IN_AN_IMAGE), annotation);
    yield ',"images":';
    yield* listOf(images, image);
    yield `,"categories":${JSON.stringify(categories)}}`;
  }, createWriteStream(file));
}

/** Indented as MegaDetector does it, and with the names of its classes last. All its detections are sure enough to keep. */
export function writeMegaDetector(file: string, images: number, detections: number): Promise<void> {
  const random = seeded(0, 'megadetector');
  const share = (most: number): number => Number((0.05 + most * random()).toFixed(4));
  const detection = (): object => ({
    category: String(1 + Math.floor(3 * random() ** 4)),
    conf: share(0.9),
    bbox: [0.5, 0.5, 0.4, 0.4].map(share),
  });
  const image = (place: number): string =>
    JSON.stringify({ file: nameOf(place), detections: range(detections).map(detection) }, null, 1).replaceAll(
      '\n',
      '\n  ',
    );
  return pipeline(function* () {
    yield '{\n "images": ';
    yield* listOf(images, image);
    yield ',\n "detection_categories": {"1": "animal", "2": "person", "3": "vehicle"}\n}';
  }, createWriteStream(file));
}
