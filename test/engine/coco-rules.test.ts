import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { boundsOfMask } from '../../src/main/domain/labels/run-lengths';
import { placeDrawing } from '../../src/main/formats/boxes/place';
import { TASKS } from '../../src/tasks';
import { precisionScorer } from '../../src/tasks/boxes/learning/detection-precision';
import { newFolder, write } from '../support/files';

const SIZE = { width: 6, height: 4 };
const categories = ['empty', 'fox', 'sky'].map((name, id) => ({ id, name, isthing: Number(name !== 'sky') }));
const BOX = { category_id: 1, bbox: [1, 1, 2, 2] };
/** The same square, as pycocotools writes it in its two ways. */
const RUNS = { size: [4, 6], counts: [5, 2, 2, 2, 13] };
const COMPRESSED = { size: [4, 6], counts: '5220;' };

/** The annotations of one image after another. */
function read(byImage, hints = {}, more = []) {
  const images = byImage.map((_, id) => ({ id, file_name: `${id}.png`, ...SIZE }));
  const annotations = byImage.flatMap((own, id) => own.map((one) => ({ image_id: id, ...one }))).concat(more);
  const file = write(join(newFolder(), 'a.json'), JSON.stringify({ annotations, images, categories }));
  return readForTask(file, { unmarkedEmpty: true, ...hints });
}
const boxesOf = ({ label, unread }) => unread ?? label?.objects.map(({ box }) => Object.values(box));

test('a mask gives its bounds, compressed or not, and a box of zeros gives way to its polygon', async () => {
  const { answers, unused } = await read([
    [{ category_id: 1, segmentation: RUNS }],
    [{ category_id: 1, segmentation: COMPRESSED, bbox: [] }],
    [{ category_id: 1, segmentation: [1, 1, 3, 1, 3, 3], bbox: [0, 0, 0, 0] }],
    [{ ...BOX, segmentation: [[]], keypoints: [0, 0, 0] }],
  ]);
  expect(answers.map(boxesOf)).toEqual(Array(4).fill([[1, 1, 2, 2]]));
  expect(unused).toEqual([]);
});

test.each([5, 6, 7, 8])('a mask turns with its box under the EXIF orientation %i', (orientation) => {
  const objects = [{ class: 'fox', box: boundsOfMask(RUNS), mask: RUNS }];
  const canvas = { unit: 'pixels', size: SIZE, seenAs: 'unsaid', orientation };
  const [{ box, mask }] = placeDrawing({ objects, canvas }, { width: 4, height: 6 }).objects;
  expect(boundsOfMask(mask)).toEqual({
    x: Math.round(4 * box.x),
    y: Math.round(6 * box.y),
    width: 2,
    height: 2,
  });
});

test('a crowd goes out as it came, and is no box to count, to train YOLO on or to find', async () => {
  const { answers } = await read([[{ ...BOX, iscrowd: 1, segmentation: RUNS }]]);
  const { objects } = placeDrawing({ ...answers[0].label, canvas: answers[0].canvas }, SIZE);
  const [label] = TASKS.boxes.narrow({ tags: [], objects });
  const written = (format) =>
    format.documents(
      [{ id: 1, split: 'train', label, path: 'a.png', file: 'images/train/a.png', ...SIZE }],
      [{ name: 'fox', cocoId: 1 }],
    );
  expect(
    JSON.parse(written(TASKS.boxes.formats.datasets.coco)['annotations/instances_train.json']).annotations,
  ).toMatchObject([{ ...BOX, iscrowd: 1, segmentation: RUNS, area: 4 }]);
  expect(written(TASKS.boxes.formats.datasets.yolo)['labels/train/a.txt']).toBe('');
  expect(TASKS.boxes.countObjects([label]).size).toBe(0);

  const single = { class: 'fox', box: { x: 0.8, y: 0.8, width: 0.1, height: 0.1 } };
  const found = [
    { class: 'fox', box: { x: 0.2, y: 0.3, width: 0.1, height: 0.1 }, score: 0.9 },
    { ...single, score: 0.5 },
  ];
  const truth = { tags: [], objects: [...label.objects, single] };
  expect(precisionScorer([{ truth, found: { objects: found } }])([1]).get('fox')).toBe(1);
});

test('an image with a shape that cannot be read gets no label, and what is spare is listed', async () => {
  const { answers, unused } = await read(
    [
      [{ ...BOX, keypoints: [1, 1, 2] }],
      [BOX, { category_id: 1, keypoints: [1, 1, 2] }],
      [{ category_id: 1, circle: [1, 1, 2] }],
      [{ category_id: 1, segmentation: { ...RUNS, counts: [5, 2] } }],
      [{ category_id: 1, bbox: [1, 1, 2, 2, 30] }],
      [BOX, { category_id: 1 }],
      [{ segments_info: [BOX, { ...BOX, category_id: 2 }] }],
    ],
    {},
    [{ ...BOX, image_id: 99 }],
  );
  expect(answers.map(boxesOf)).toEqual([
    [[1, 1, 2, 2]],
    ...['"keypoints"', '"circle"', 'no whole', 'not four numbers', '"fox" with no box'].map((words) =>
      expect.stringContaining(words),
    ),
    [[1, 1, 2, 2]],
  ]);
  expect(unused.map(({ what }) => what)).toEqual([
    '1 annotation',
    'the keypoints of 1 annotation',
    'the panoptic mask of 1 annotation',
    'the stuff of 1 annotation',
  ]);
  await expect(read([[]], {}, [{ ...BOX, image_id: 99 }])).rejects.toThrow('No annotation of');
});

test('in COCO Camera Traps "empty" is nothing here among boxes, and a class among classes', async () => {
  const images = [[BOX], [{ category_id: 0 }], [{ category_id: 1, sequence_level_annotation: true }], []];
  const asBoxes = await read(images);
  expect(asBoxes.answers.map(boxesOf)).toEqual([
    [[1, 1, 2, 2]],
    [],
    expect.stringContaining('no box'),
    expect.stringContaining('not even'),
  ]);
  const asClasses = await read(images, { task: TASKS.classes });
  expect(asClasses.answers.map(({ label }) => label?.tags)).toEqual([['fox'], ['empty'], ['fox'], undefined]);
  expect(asClasses.warnings).toEqual([expect.stringContaining('whole sequences')]);
});
