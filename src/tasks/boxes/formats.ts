import { NOTHING_HERE } from '../../main/domain/labels/task';
import { NOTHING } from '../../main/formats/answers/answers';
import { cocoDataset } from '../../main/formats/boxes/coco-dataset';
import { yoloDataset } from '../../main/formats/boxes/yolo';
import { meansNothing, wholeCells } from '../../main/formats/label-tables/tag-lists';
import { sigmoids } from '../../main/formats/predictions/score-table';
import { markup } from '../../main/formats/reports/markup';
import type { TaskFormats } from '../../main/formats/task-formats';
import { cvatWithStatements } from '../../main/formats/vendors/cvat';
import { labelStudioControl, SUBMIT_EMPTY } from '../../main/formats/vendors/label-studio';

const coco = cocoDataset('box');

export const formats: TaskFormats = {
  isShownBy: ({ answers }) =>
    answers.some(({ label }) => label?.objects.length) ||
    (answers.some(({ canvas }) => canvas) && !answers.some(({ label }) => label?.tags.length)),
  labelIn({ label, canvas }, { classes, unmarkedEmpty }) {
    // Where a tool's format has no tags, a box of that name says it.
    const objects = label?.objects.filter(
      (object) => object.class !== NOTHING_HERE || classes?.includes(NOTHING_HERE),
    );
    if (objects?.length) return { ...NOTHING, objects };
    const isSaid = label?.tags.every((name) => meansNothing(name, classes));
    return isSaid || canvas?.isFinished || (canvas && unmarkedEmpty) ? NOTHING : label;
  },
  cellParser: wholeCells,
  prefersFlags: () => true,
  chancesOf: sigmoids,

  request: 'draw a tight box around every object of these classes',
  fewestClasses: 1,
  drawsMasks: false,
  folder: {
    documents: () => ({}),
    steps: () => [
      markup`Open <code>images</code> in any tool that draws boxes, with the classes of <code>classes.txt</code>.`,
      markup`On an image that has no objects, draw one box of a further class "${NOTHING_HERE}". An image with no box counts as not done, since these files do not say whether anyone has opened it.`,
      markup`Send the boxes back as COCO JSON, as Pascal VOC, or as YOLO text files with <code>classes.txt</code>.`,
    ],
  },
  labelStudio: {
    control: labelStudioControl('RectangleLabels', markup`canRotate="false"`, 'Label'),
    imageAttributes: markup` zoomControl="true"`,
    advice: SUBMIT_EMPTY,
  },
  cvat: cvatWithStatements('rectangle', 'Draw a rectangle around each object.'),
  groundTruth: { jobType: 'a Bounding box', classesInConsole: 50 },
  datasets: { dataset: coco, coco, yolo: yoloDataset },
};
