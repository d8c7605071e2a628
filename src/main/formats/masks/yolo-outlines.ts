import { count, someOf } from '../../common/messages/words';
import { boxAround } from '../boxes/shapes';
import { yoloDataset } from '../boxes/yolo';
import type { DatasetFormat, DatasetImage } from '../datasets/dataset';
import { traced } from './trace';

/** A row is one polygon, so each piece of an object gets its own. */
export const yoloOutlines: DatasetFormat = {
  ...yoloDataset,
  documents: (images, classes) => yoloDataset.documents(images.map(inPieces), classes),
  losses(images) {
    const changed = images.flatMap(({ path, label }) =>
      label.objects.some(({ mask, outline = [] }) => mask ?? outline.length > 1) ? path : [],
    );
    const loss = `YOLO has one polygon for each object, and no pixels. So in ${count(changed.length, 'image')} the masks are traced, and each piece is an object of its own: ${someOf(changed)}. COCO keeps them as they are.`;
    return [...(yoloDataset.losses?.(images) ?? []), ...(changed.length > 0 ? [loss] : [])];
  },
};

function inPieces(image: DatasetImage): DatasetImage {
  const objects = image.label.objects.flatMap(({ class: name, mask, outline = [], crowd }) =>
    (mask ? traced(mask) : outline).map((polygon) => ({ ...boxAround(name, [polygon]), crowd })),
  );
  return { ...image, label: { tags: [], objects } };
}
