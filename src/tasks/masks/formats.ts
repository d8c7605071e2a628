import { isOutlined } from '../../main/domain/labels/coverings';
import { NOTHING_HERE } from '../../main/domain/labels/task';
import { cocoDataset } from '../../main/formats/boxes/coco-dataset';
import { withCurve } from '../../main/formats/boxes/shapes';
import { maskDataset } from '../../main/formats/masks/mask-dataset';
import { yoloOutlines } from '../../main/formats/masks/yolo-outlines';
import { markup } from '../../main/formats/reports/markup';
import type { TaskFormats } from '../../main/formats/task-formats';
import { cvatWithStatements } from '../../main/formats/vendors/cvat';
import { labelStudioControl, SUBMIT_EMPTY } from '../../main/formats/vendors/label-studio';
import { formats as ofBoxes } from '../boxes/formats';
import { bareIsBackground } from './background';

const [brush, polygon] = [
  labelStudioControl('BrushLabels', markup`showInline="true"`, 'Label'),
  labelStudioControl('PolygonLabels', markup`showInline="true"`, 'Label', 'outline'),
];

export const formats: TaskFormats = {
  ...ofBoxes,
  // Outlines and COCO's masks come with boxes too, which is the cheaper task.
  isShownBy: ({ areMaskImages = false }) => areMaskImages,
  labelIn(answer, hints) {
    const label = ofBoxes.labelIn(answer, hints);
    return label && { ...label, objects: label.objects.map(withCurve) };
  },
  unreadIn: ({ objects }) =>
    objects.every(isOutlined)
      ? undefined
      : 'It has a box with no mask or outline. To have masks made of boxes, start a project of boxes, and outline those.',

  request: 'cover every object or region of these classes with a mask',
  drawsMasks: true,
  folder: {
    documents: () => ({}),
    steps: () => [
      markup`Open <code>images</code> in any tool that draws masks or polygons, with the classes of <code>classes.txt</code>.`,
      markup`On an image that has no objects, draw one polygon of a further class "${NOTHING_HERE}". An image with no shape counts as not done, since these files do not say whether anyone has opened it.`,
      markup`Send the masks back as COCO JSON, as labelme's files, or as YOLO outlines with <code>classes.txt</code>. PNGs work too, in a folder <code>masks</code>, with a <code>classes.txt</code> that has a line for each value from 0.`,
    ],
  },
  labelStudio: {
    control: (classes) =>
      markup`  <Header value="Brush" size="5"/>\n${brush(classes)}  <Header value="Polygon" size="5"/>\n${polygon(classes)}`,
    imageAttributes: markup` zoomControl="true"`,
    advice: SUBMIT_EMPTY,
  },
  cvat: cvatWithStatements('any', 'Draw a mask or a polygon on each object.'),
  groundTruth: undefined,
  datasets: { dataset: maskDataset(bareIsBackground), coco: cocoDataset('outline'), yolo: yoloOutlines },
};
