// A text file for each image, and a line for each box, in shares of the upright image.
import { dump } from 'js-yaml';
import { withoutExtension } from '../../common/files/paths';
import { cornersOf, withoutCrowds, type LabeledObject } from '../../domain/labels/box';
import { FOR_DETECTORS, type DatasetFormat } from '../datasets/dataset';
import { toCsv, pathCell } from '../tables/csv';
import { SOURCE_HEADING } from '../tables/headings';
import { middleOf } from './shapes';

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
