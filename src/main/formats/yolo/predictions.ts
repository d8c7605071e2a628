// What Ultralytics writes with `save_txt`.
import { posix } from 'node:path';
import { difference } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { straysAmong } from '../answers/other-files';
import { IN_SHARES } from '../boxes/place';
import type { Bundle } from '../files/bundle';
import { filledLines } from '../files/document';
import { namesInOrder, type Numberings } from '../predictions/numbering';
import type { Predicted, PredictedImages } from '../predictions/predicted';
import { namer, readYoloFiles, type YoloFile } from './files';
import { isListOfNames } from './names';

const FORMAT = 'YOLO text';
/** A classifier writes its five likeliest classes. */
const CHANCE = /^([01]\.\d\d) (\S.*)$/;

export async function yoloPredictions(
  bundle: Bundle,
  location: string,
  { beside, exported, ofLabels }: Numberings,
): Promise<PredictedImages> {
  const classified = await classifierEntries(bundle);
  if (classified)
    return {
      format: FORMAT,
      entries: classified,
      unused: straysAmong(bundle.paths.filter((path) => !path.endsWith('.txt'))),
    };
  // A detector that writes such files was trained on a list of names, if there is one.
  const known =
    beside.yolo ?? exported.yolo ?? ofLabels.yolo ?? namesInOrder(beside) ?? namesInOrder(ofLabels);
  const read = await readYoloFiles(bundle, [], { known, arePredicted: true });
  const lacksScores = ({ objects }: YoloFile): boolean => objects.some(({ score }) => score === undefined);
  const filled = read?.entries.filter(({ objects }) => objects.length > 0) ?? [];
  if (!read || 2 * filled.filter(lacksScores).length > filled.length)
    throw new UserError(
      `${location} has no YOLO text files with a confidence on every line. Predict with save_txt=True and save_conf=True.`,
    );
  const { entries, details, warnings, files } = read;
  const unused = read.unused.concat(straysAmong([...difference(bundle.paths, files)]));
  const predictedOf = (entry: YoloFile): Predicted => ({
    ...entry,
    canvas: IN_SHARES,
    ...(lacksScores(entry) && { unread: 'Some of its rows have no confidence.' }),
  });
  return { format: FORMAT, entries: entries.map(predictedOf), details, warnings, unused };
}

/** Undefined unless the first file is a classifier's. */
async function classifierEntries({ paths, read }: Bundle): Promise<Predicted[] | undefined> {
  const texts = paths.filter(
    (path) => path.endsWith('.txt') && !isListOfNames(path) && !/^readme/i.test(posix.basename(path)),
  );
  const [namesOf, entries] = [namer(texts), [] as Predicted[]];
  for (const path of texts) {
    const lines = filledLines(await read(path)).map((line) => CHANCE.exec(line));
    const scores = lines.flatMap((line): [string, number][] =>
      line && !/^([\d.]+ ){3}/.test(line[2]) ? [[line[2], Number(line[1])]] : [],
    );
    if (entries.length === 0 && scores.length === 0) return undefined;
    entries.push({
      ...namesOf(path),
      ...(scores.length < lines.length
        ? { unread: `A line of ${path} is not a chance and a class.` }
        : { scores }),
    });
  }
  return entries.length > 0 ? entries : undefined;
}
