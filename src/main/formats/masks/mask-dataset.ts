// `images/`, and beside it `masks/` with a grey PNG for each, whose values count the lines of `classes.txt`.
import { withoutExtension } from '../../common/files/paths';
import { count, someOf } from '../../common/messages/words';
import { edgesOn, paint, unionOf } from '../../domain/labels/coverings';
import { classesOf, type Label } from '../../domain/labels/label';
import { BACKGROUND, type MaskSize } from '../../domain/labels/mask';
import { areaOf } from '../../domain/labels/run-lengths';
import {
  FOR_DETECTORS,
  pathsTable,
  type DatasetClass,
  type DatasetFormat,
  type DatasetImage,
} from '../datasets/dataset';
import { meansBackground, meansUnlabeled, UNLABELED } from './legend';

/** `bareIsBackground` tells from all the labels whether what one of them leaves bare is background, or unlabeled. */
export function maskDataset(bareIsBackground: (labels: Label[]) => (label: Label) => boolean): DatasetFormat {
  function legendFor(images: DatasetImage[], classes: DatasetClass[]) {
    const isBackground = bareIsBackground(images.map(({ label }) => label));
    const listed = classes.map(({ name }) => name);
    const lacksIt = !listed.some(meansBackground) && images.some(({ label }) => isBackground(label));
    return { names: lacksIt ? [BACKGROUND, ...listed] : listed, isBackground };
  }
  return {
    ...FOR_DETECTORS,
    numbers: 'yolo',
    documents: (images, classes) => ({
      'classes.txt': legendFor(images, classes)
        .names.map((name) => `${name}\n`)
        .join(''),
      'paths.csv': pathsTable(images),
    }),

    async *pictures(images, classes) {
      const { writeMaskFile } = await import('./mask-file');
      const { names, isBackground } = legendFor(images, classes);
      const [Values, unlisted] = names.length > UNLABELED ? [Uint16Array, 0xffff] : [Uint8Array, UNLABELED];
      const [background, unlabeled] = [meansBackground, meansUnlabeled].map((means) =>
        names.findIndex(means),
      );
      for (const { file, label, width, height } of images.filter((image) => image.file)) {
        const map = { size: [height, width] as MaskSize, values: new Values(width * height) };
        map.values.fill(isBackground(label) ? background : unlabeled < 0 ? unlisted : unlabeled);
        paint(map, label.objects, (object) =>
          names.includes(object.class) ? names.indexOf(object.class) : background,
        );
        yield [`${withoutExtension(file).replace('images', 'masks')}.png`, await writeMaskFile(map)];
      }
    },

    losses(images) {
      const pathsWhere = (holds: (image: DatasetImage) => boolean) =>
        images.filter(holds).map(({ path }) => path);
      const merged = pathsWhere(({ label }) => classesOf(label).length < label.objects.length);
      const covered = pathsWhere(({ label, width, height }) => {
        const parts = label.objects.map((object) => edgesOn([height, width], object));
        return areaOf(unionOf(parts)) < areaOf(parts.flat());
      });
      return [
        merged.length > 0 &&
          `A PNG has one class for each pixel, so the objects of a class become one in ${count(merged.length, 'image')}: ${someOf(merged)}. COCO keeps them apart.`,
        covered.length > 0 &&
          `Objects overlap in ${count(covered.length, 'image')}, and there the smaller has the pixel: ${someOf(covered)}. COCO keeps each whole.`,
      ].filter((loss) => loss !== false);
    },
  };
}
