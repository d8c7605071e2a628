// A text file for each image, and a line for each box, in shares of the upright image.
import { posix } from 'node:path';
import { dump } from 'js-yaml';
import { withoutExtension } from '../../common/files/paths';
import { UserError } from '../../common/messages/errors';
import { cornersOf, withoutCrowds, type LabeledObject } from '../../domain/labels/box';
import { numberIn } from '../../domain/values/numbers';
import { drawn, type Answers } from '../answers/answers';
import { FOR_DETECTORS, type DatasetFormat } from '../datasets/dataset';
import type { Bundle } from '../files/bundle';
import { toCsv, pathCell } from '../tables/csv';
import { SOURCE_HEADING } from '../tables/headings';
import { IN_SHARES } from './place';
import { boxAround, boxAt, middleOf } from './shapes';
import { yoloNamesOf, type YoloNames } from './yolo-names';

const NO_LABELS =
  /^(classes|train(val)?|val(id)?|test|default|synsets|labelmap|readme.*|licen[cs]e.*|requirements)\.txt$/i;
const IN_LABELS = /^(.*\/)?labels\//i;
const LINE = /^\d+(\.0+)?(\s+-?[\d.,]+(e[-+]?\d+)?){4,}$/i;
const FILES_TRIED = 50;
const UNNAMED = 'Nothing names its classes, so they are numbers. Put data.yaml or classes.txt beside them.';

/** Undefined if the bundle is no such thing. An image with no file is not labeled. Only a detector's objects have scores. */
export async function readYoloFiles(bundle: Bundle, images: string[], given?: YoloNames) {
  const byStem = new Map(images.map((path) => [withoutExtension(path), path]));
  const imageOf = (path: string): string | undefined =>
    byStem.get(withoutExtension(path)) ?? byStem.get(withoutExtension(path).replace(IN_LABELS, '$1images/'));
  const paths = bundle.paths.filter(
    (path) =>
      /\.txt$/i.test(path) &&
      (imageOf(path) ??
        (!NO_LABELS.test(posix.basename(path)) && (images.length === 0 || IN_LABELS.test(path)))),
  );
  const linesOf = async (path: string): Promise<string[]> =>
    (await bundle.read(path)).text.split('\n').map((line) => line.trim());

  const tried = (await Promise.all(paths.slice(0, FILES_TRIED).map(linesOf))).flat().filter(Boolean);
  if (paths.length === 0 || (tried.length > 0 && !tried.some((line) => LINE.test(line)))) return undefined;
  const names = (await yoloNamesOf(bundle)) ?? given;
  if (tried.length === 0 && !names) return undefined;

  const files = [];
  for (const path of paths) {
    const objects = (await linesOf(path)).flatMap((line, place) =>
      line ? boxIn(line, names, `Line ${place + 1} of ${path}`) : [],
    );
    const name = imageOf(path) ?? withoutExtension(path).replace(IN_LABELS, '');
    files.push({ names: [name], fallback: posix.basename(name), objects, canvas: IN_SHARES });
  }
  return { files, warnings: names ? [] : [UNNAMED] };
}

function boxIn(line: string, settings: YoloNames | undefined, place: string): LabeledObject {
  if (!LINE.test(line)) throw new UserError(`${place} is not a class's number and a box. Mend it.`);
  const [number, ...all] = line.split(/\s+/).map(numberIn);
  const name = settings ? settings.names[number] : String(number);
  if (!name)
    throw new UserError(`${place} has class ${number}, which the list of names lacks. Add it there.`);

  const values = settings?.hasKeyPoints ? all.slice(0, 4) : all;
  const score = values.length % 2 === 1 ? values.pop() : undefined;
  const [x, y, width, height] = values;
  if (values.length > 4) return { ...boxAround(name, [values]), score };
  return { ...boxAt(name, [x - width / 2, y - height / 2, width, height]), score };
}

export async function readYoloBundle(bundle: Bundle, images: string[]): Promise<Answers | undefined> {
  const read = await readYoloFiles(bundle, images);
  if (!read) return undefined;
  const scored = read.files.find(({ objects }) => objects.some(({ score }) => score !== undefined));
  if (scored)
    throw new UserError({
      text: `The boxes of ${scored.names[0]} have confidences, so they are a detector's and no labels. Add them as predictions.`,
      remedy: 'addPredictions',
    });
  const answers = read.files.map(({ objects, canvas, ...about }) => ({
    ...about,
    ...drawn(objects, canvas),
  }));
  return { format: 'YOLO', answers, warnings: read.warnings };
}

export const yoloDataset: DatasetFormat = {
  ...FOR_DETECTORS,
  numbers: 'yolo',
  needsValidation: true,
  lacksCrowds: true,
  documents(images, classes) {
    const names = classes.map(({ name }) => name);
    const [val, test] = ['val', 'test'].map((split) =>
      images.some((image) => image.split === split) ? `images/${split}` : undefined,
    );
    const files: Record<string, string> = {
      'data.yaml': dump({ train: 'images/train', val: val ?? test, test, names }, { skipInvalid: true }),
      'paths.csv': toCsv(
        ['file', 'split', 'path', SOURCE_HEADING],
        images.map(({ file, split, path, authority }) => [file, split, pathCell(path), authority]),
      ),
    };
    for (const { file, label } of images)
      files[`${withoutExtension(file).replace('images', 'labels')}.txt`] = linesFor(
        withoutCrowds(label.objects),
        names,
      );
    return files;
  },
};

/** A file has boxes or outlines, but never both. An object has one outline at most. */
function linesFor(objects: LabeledObject[], classes: string[]): string {
  const hasOutlines = objects.some(({ outline }) => outline?.length === 1);
  function valuesOf({ box, outline }: LabeledObject): number[] {
    if (hasOutlines) return outline?.length === 1 ? outline[0] : cornersOf(box).flat();
    return [...middleOf(box), box.width, box.height];
  }
  const written = (share: number): number => Number(Math.min(1, Math.max(0, share)).toFixed(6));
  return objects
    .map((one) => `${[classes.indexOf(one.class), ...valuesOf(one).map(written)].join(' ')}\n`)
    .join('');
}
