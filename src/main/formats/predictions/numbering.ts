// What the numbers in a detector's output stand for.
import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { greatest } from 'd3-array';
import { Coco } from '../boxes/coco';
import { yoloNamesIn, type YoloNames } from '../boxes/yolo-names';
import type { DatasetClass } from '../datasets/dataset';
import { readText } from '../text/text';

/** As the dataset that it was trained on has them. */
export interface Numbering {
  coco?: Pick<Coco, 'images' | 'categories'>;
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
  return { names: Object.fromEntries(classes.map(({ name }, place) => [place, name])), hasKeyPoints: false };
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
  const folders = withAnnotations(places.filter((place) => statSync(place).isDirectory()));
  return {
    coco: await largestCoco([...places, ...(await filesIn(folders))]),
    yolo: await yoloNamesIn([...folders, ...labels.map((path) => dirname(path))]),
  };
}

/** Of the files that lie beside a detector's output. */
export async function numberingBeside(output: string): Promise<Numbering> {
  const folders = withAnnotations([dirname(output)]);
  return {
    coco: await largestCoco((await filesIn(folders)).filter((file) => file !== output)),
    yolo: await yoloNamesIn(folders),
  };
}

function withAnnotations(folders: string[]): string[] {
  return folders.flatMap((folder) => [folder, join(folder, 'annotations')]).filter(existsSync);
}

async function filesIn(folders: string[]): Promise<string[]> {
  const listings = folders.map(async (folder) => (await readdir(folder)).map((name) => join(folder, name)));
  return (await Promise.all(listings)).flat();
}

/** Of several, the one with the most images is likeliest to list the pool. */
async function largestCoco(files: string[]): Promise<Coco | undefined> {
  const found: Coco[] = [];
  for (const file of new Set(files.filter((path) => /\.json$/i.test(path)))) {
    // Any other JSON may lie there too.
    const json: unknown = await readText(file)
      .then(JSON.parse)
      .catch(() => undefined);
    found.push(...[Coco.safeParse(json).data ?? []].flat());
  }
  return greatest(found, ({ images }) => images.length);
}
