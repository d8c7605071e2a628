import { once } from '../../common/control/once';
import { UserError } from '../../common/messages/errors';
import type { TaskTraits } from '../../domain/labels/task';
import { folderBundle, withZip, type Bundle } from '../answers/bundle';
import { kindOf } from '../answers/read-answers';
import { jsonValuesIn, parseDocument } from '../answers/read-document';
import { readYoloFiles } from '../boxes/yolo';
import type { DatasetClass } from '../datasets/dataset';
import { gridOfJson } from '../label-tables/grids';
import { isWorkbook } from '../tables/sheets';
import { decodeText, readDocument } from '../text/text';
import { readDetections } from './detections';
import { namesInOrder, numberingAmong, numberingBeside, numberingOf, type Numberings } from './numbering';
import type { PredictedImages } from './predicted';
import { readScoreTable } from './score-table';

/** The project's folders and files of `labels`, and the classes that it has `exported`, may say what a detector's numbers stand for. */
export async function readPredictions(
  location: string,
  task: TaskTraits,
  { labels, exported }: { labels: string[]; exported: DatasetClass[] },
): Promise<PredictedImages> {
  const numbering = once(async () => ({
    beside: await numberingBeside(location),
    exported: numberingOf(exported),
    ofLabels: await numberingAmong(labels),
  }));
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
  { beside, exported, ofLabels }: Numberings,
): Promise<PredictedImages> {
  // A detector that writes such files was trained on a list of names, if there is one.
  const names =
    beside.yolo ?? exported.yolo ?? ofLabels.yolo ?? namesInOrder(beside) ?? namesInOrder(ofLabels);
  const read = await readYoloFiles(bundle, [], names);
  if (!read?.files.every(({ objects }) => objects.every(({ score }) => score !== undefined)))
    throw new UserError(
      `${location} has no YOLO text files with a confidence on every line. Predict with save_txt=True and save_conf=True.`,
    );
  return {
    format: 'YOLO text',
    warnings: read.warnings,
    entries: read.files.map(({ objects, ...about }) => ({
      ...about,
      drawing: {
        objects: objects.map(({ score = 1, ...object }) => ({ ...object, outline: undefined, score })),
        unit: 'shares',
        frame: 'upright',
      },
    })),
  };
}
