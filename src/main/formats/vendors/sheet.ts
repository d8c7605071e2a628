// The plain package. What comes back is a table of labels like any other, or for boxes, any tool's files.
import { classesOf } from '../../domain/labels/label';
import { NOTHING_HERE } from '../../domain/labels/task';
import { cellOfTags } from '../label-tables/tag-lists';
import { markup, type Markup } from '../reports/markup';
import { pathCell, toCsv } from '../tables/csv';
import { GUESS_HEADING } from '../tables/label-headers';
import { hasGuesses, type Package, type Vendor } from './vendor';

export const folder: Vendor = {
  title: 'A folder and a sheet',
  isPlain: true,
  takesGuesses: ({ hasBoxes }) => !hasBoxes,

  documents: (order) => ({
    ...(!order.task.hasBoxes && { 'batch.csv': sheetOf(order) }),
    'classes.txt': order.classes.map((name) => `${name}\n`).join(''),
  }),

  steps: (order) => (order.task.hasBoxes ? STEPS_FOR_BOXES : stepsForSheet(order)),
};

const STEPS_FOR_BOXES = [
  markup`Open <code>images</code> in any tool that draws boxes, with the classes of <code>classes.txt</code>.`,
  markup`Save an image that has no objects too, so that it counts as done. If your tool, like CVAT, also exports the images that nobody has opened, draw one box of a further class "${NOTHING_HERE}" on it.`,
  markup`Send the boxes back as COCO JSON, as Pascal VOC, or as YOLO text files with <code>classes.txt</code>.`,
];

function stepsForSheet(order: Package): Markup[] {
  return [
    markup`Open <code>batch.csv</code> in a spreadsheet. It has a row for each file in <code>images</code>.`,
    order.task.isSingle
      ? markup`Fill in <code>label</code> with one class from <code>classes.txt</code>. Leave it empty if you cannot tell.`
      : markup`Fill in <code>label</code> with the tags from <code>classes.txt</code>, with semicolons between them. Write "${NOTHING_HERE}" if none fits, and leave it empty if you cannot tell.`,
    ...(hasGuesses(order)
      ? [
          markup`Where you agree with <code>${GUESS_HEADING}</code>, copy it into <code>label</code>. By itself it is no answer.`,
        ]
      : []),
    markup`Send the sheet back, as CSV or xlsx. Its rows may be in any order, but keep the <code>key</code> column.`,
  ];
}

/** A guess has a column of its own, or a sheet that nobody has looked at would come back as people's labels. */
function sheetOf(order: Package): string {
  const hasAny = hasGuesses(order);
  const extra = (cell: string): string[] => (hasAny ? [cell] : []);
  const cellOf = (classes: string[]): string => (order.task.isSingle ? classes[0] : cellOfTags(classes));
  return toCsv(
    ['file', 'key', 'label', ...extra(GUESS_HEADING)],
    order.images.map(({ file, key, guess }) => [
      pathCell(file),
      key,
      '',
      ...extra(guess ? cellOf(classesOf(guess)) : ''),
    ]),
  );
}
