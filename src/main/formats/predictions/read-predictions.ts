import { UserError } from '../../common/messages/errors';
import { readYoloFiles } from '../boxes/yolo';
import type { DatasetClass } from '../datasets/dataset';
import { isBundle, withBundle, type Bundle } from '../files/bundle';
import { parsed, readDocument } from '../files/document';
import { labelGridsIn } from '../label-tables/grids';
import type { TaskFormats } from '../task-formats';
import { readDetections } from './detections';
import { namesInOrder, numberingAmong, numberingBeside, numberingOf, type Numberings } from './numbering';
import type { PredictedImages } from './predicted';
import { readScoreTable } from './score-table';

/** The project's folders and files of `labels`, and the classes that it has `exported`, may say what a detector's numbers stand for. */
export async function readPredictions(
  location: string,
  task: TaskFormats,
  { labels, exported }: { labels: string[]; exported: DatasetClass[] },
): Promise<PredictedImages> {
  const numbering = async (): Promise<Numberings> => ({
    beside: await numberingBeside(location),
    exported: numberingOf(exported),
    ofLabels: await numberingAmong(labels),
  });
  if (await isBundle(location))
    return withBundle(location, async (bundle) => yoloPredictions(bundle, location, await numbering()));

  const file = parsed(await readDocument(location));
  const detected = file.json && (await readDetections(file.json[0], numbering));
  if (detected) return detected;
  const [grid] = file.xml ? [] : labelGridsIn(file, {});
  if (!grid)
    throw new UserError(
      `${location} has no predictions. Give COCO results, YOLO text with confidences, MegaDetector JSON, or a table of paths and scores.`,
    );
  return readScoreTable(grid, location, task);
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
  return { format: 'YOLO text', entries: read.files, warnings: read.warnings };
}
