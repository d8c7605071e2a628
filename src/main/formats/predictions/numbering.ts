// What the numbers in a detector's output stand for.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { greatest } from 'd3-array';
import { CocoLists } from '../boxes/coco';
import type { DatasetClass } from '../datasets/dataset';
import { parsed, readSource, sourceAt } from '../files/document';
import { yoloNamesIn } from '../yolo/names';
import { DISK, isSettingsName, onDisk, readSettings, type YoloNames } from '../yolo/settings';
import { hasKeys } from './predicted';

/** As the dataset that it was trained on has them. */
export interface Numbering {
  coco?: CocoLists;
  yolo?: YoloNames;
}

/** Where to look that up, the most telling first. */
export interface Numberings {
  beside: Numbering;
  exported: Numbering;
  ofLabels: Numbering;
}

/** As YOLO numbers them. */
export function namesInOrder({ yolo, coco }: Numbering): YoloNames | undefined {
  return yolo ?? (coco && inOrder(coco.categories));
}

function inOrder(classes: { name: string }[]): YoloNames {
  return { names: classes.map(({ name }) => name) };
}

export function numberingOf(classes: DatasetClass[]): Numbering {
  const categories = classes.flatMap(({ name, cocoId }) =>
    cocoId === undefined ? [] : { id: String(cocoId), name },
  );
  return {
    ...(classes.length > 0 && { yolo: inOrder(classes) }),
    ...(categories.length > 0 && { coco: { images: [], categories } }),
  };
}

/** Of these files and folders of labels. */
export async function numberingAmong(labels: string[]): Promise<Numbering> {
  const places = labels.filter(existsSync);
  const folders = places.filter((place) => statSync(place).isDirectory()).flatMap(withAnnotations);
  const settings = places.find(isSettingsName);
  const named = settings === undefined ? undefined : await readSettings(onDisk(settings), DISK);
  return {
    coco: await largestCoco([...places, ...folders.flatMap(filesIn)]),
    yolo: named?.names ?? (await yoloNamesIn([...folders, ...labels.map((path) => dirname(path))])),
  };
}

/** Of the files that lie beside a detector's output. */
export async function numberingBeside(output: string): Promise<Numbering> {
  const folders = withAnnotations(dirname(output));
  return {
    coco: await largestCoco(folders.flatMap(filesIn).filter((file) => file !== output)),
    yolo: await yoloNamesIn(folders),
  };
}

function withAnnotations(folder: string): string[] {
  return [folder, join(folder, 'annotations')].filter(existsSync);
}

function filesIn(folder: string): string[] {
  return readdirSync(folder).map((name) => join(folder, name));
}

/** Of a large file, only its images and its categories are held. */
const isNoList = (record: unknown, key?: string): boolean =>
  key !== 'categories' && !hasKeys(record, 'id', 'file_name');

/** Of several, the one with the most images is likeliest to list the pool. */
async function largestCoco(files: string[]): Promise<CocoLists | undefined> {
  const found: CocoLists[] = [];
  for (const file of new Set(files.filter((path) => /\.json$/i.test(path)))) {
    try {
      found.push(CocoLists.parse(parsed(await readSource(await sourceAt(file), isNoList)).json?.[0]));
    } catch {
      // Any other JSON may lie there too.
    }
  }
  return greatest(found, ({ images }) => images.length);
}
