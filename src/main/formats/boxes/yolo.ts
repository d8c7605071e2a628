// A text file for each image, and a line for each box, in shares of the upright image.
import { dump } from 'js-yaml';
import { withoutExtension } from '../../common/files/paths';
import { count, someOf } from '../../common/messages/words';
import { cornersOf, withoutCrowds, type LabeledObject } from '../../domain/labels/box';
import { FOR_DETECTORS, pathsTable, type DatasetFormat } from '../datasets/dataset';
import { middleOf } from './shapes';

export const yoloDataset: DatasetFormat = {
  ...FOR_DETECTORS,
  numbers: 'yolo',
  needsValidation: true,
  losses(images) {
    // A crowd would teach one box around many objects.
    const crowded = images.flatMap(({ path, label }) =>
      label.objects.some(({ crowd }) => crowd) ? path : [],
    );
    return crowded.length > 0
      ? [
          `The format cannot mark a crowd, so it leaves out those of ${count(crowded.length, 'image')}: ${someOf(crowded)}.`,
        ]
      : [];
  },
  documents(images, classes) {
    const names = classes.map(({ name }) => name);
    const [val, test] = ['val', 'test'].map((split) =>
      images.some((image) => image.split === split) ? `images/${split}` : undefined,
    );
    const files: Record<string, string> = {
      'data.yaml': dump({ train: 'images/train', val: val ?? test, test, names }, { skipInvalid: true }),
      'paths.csv': pathsTable(images),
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
