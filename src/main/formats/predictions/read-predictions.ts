import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { greatest } from 'd3-array';
import { UserError } from '../../common/errors';
import { once } from '../../common/once';
import type { TaskTraits } from '../../domain/task';
import { Coco } from '../boxes/coco';
import { readYoloFiles } from '../boxes/yolo';
import { yoloNamesIn } from '../boxes/yolo-names';
import { folderBundle, withZip, type Bundle } from '../bundle';
import { gridOfJson } from '../label-tables/grids';
import { kindOf } from '../read-answers';
import { jsonValuesIn, parseDocument } from '../read-document';
import { isWorkbook } from '../sheets';
import { decodeText, readDocument, readText } from '../text';
import { readDetections } from './detections';
import type { Numbering, PredictedImages } from './predicted';
import { readScoreTable } from './score-table';

/** `labels` are the project's folders and files of labels, which may say what a detector's numbers stand for. */
export async function readPredictions(
  location: string,
  task: TaskTraits,
  labels: string[],
): Promise<PredictedImages> {
  const numbering = once(() => numberingAround(location, labels));
  const kind = await kindOf(location);
  if (kind === 'folder') return yoloPredictions(await folderBundle(location), location, await numbering());
  if (kind === 'zip')
    return withZip(location, async (bundle) => yoloPredictions(bundle, location, await numbering()));

  const document = await readDocument(location);
  const text = (await isWorkbook(document)) ? '' : (await decodeText(document)).text.trimStart();
  const values = /^[[{]/.test(text) ? jsonValuesIn(text, location) : undefined;
  const detected = values && (await readDetections(values[0], numbering));
  if (detected) return detected;

  const content = values ? [gridOfJson(values) ?? []].flat() : (await parseDocument(document, {})).content;
  if (!Array.isArray(content) || content.length === 0)
    throw new UserError(
      `${location} has no predictions. Give COCO results, YOLO text with confidences, MegaDetector JSON, or a table of paths and scores.`,
    );
  return readScoreTable(content[0], location, task);
}

async function yoloPredictions(
  bundle: Bundle,
  location: string,
  { yolo, coco }: Numbering,
): Promise<PredictedImages> {
  const inOrder = coco && {
    names: Object.fromEntries(coco.categories.map(({ name }, place) => [place, name])),
    hasKeyPoints: false,
  };
  const read = await readYoloFiles(bundle, [], yolo ?? inOrder);
  if (!read?.files.every(({ boxes }) => boxes.every(({ score }) => score !== undefined)))
    throw new UserError(
      `${location} has no YOLO text files with a confidence on every line. Predict with save_txt=True and save_conf=True.`,
    );
  return {
    format: 'YOLO text',
    warnings: read.warnings,
    entries: read.files.map(({ boxes, ...about }) => ({
      ...about,
      drawing: {
        boxes: boxes.map(({ score = 1, ...box }) => ({ ...box, polygons: undefined, score })),
        unit: 'shares',
        frame: 'upright',
      },
    })),
  };
}

/** Of several COCO files, the one with the most images is likeliest to list the pool. */
async function numberingAround(location: string, labels: string[]): Promise<Numbering> {
  const places = [dirname(location), ...labels.filter(existsSync)];
  const areFolders = await Promise.all(places.map(async (place) => (await stat(place)).isDirectory()));
  const folders = places
    .filter((_, place) => areFolders[place])
    .flatMap((folder) => [folder, join(folder, 'annotations')])
    .filter(existsSync);
  const within = await Promise.all(
    folders.map(async (folder) => (await readdir(folder)).map((name) => join(folder, name))),
  );
  const found: Coco[] = [];
  for (const file of new Set(
    [...places, ...within.flat()].filter((path) => /\.json$/i.test(path) && path !== location),
  )) {
    // Any other JSON may lie there too.
    const json: unknown = await readText(file)
      .then(JSON.parse)
      .catch(() => undefined);
    found.push(...[Coco.safeParse(json).data ?? []].flat());
  }
  return {
    coco: greatest(found, ({ images }) => images.length),
    yolo: await yoloNamesIn([...folders, ...labels.map((path) => dirname(path))]),
  };
}
