// Tables of boxes, of flags and of predictions, as their tools write them.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { textOf } from '../../src/main/domain/values/message';
import { placeDrawing } from '../../src/main/formats/boxes/place';
import { parsed, readDocument } from '../../src/main/formats/files/document';
import { labelGridsIn } from '../../src/main/formats/label-tables/grids';
import { readScoreTable } from '../../src/main/formats/predictions/score-table';
import { TASKS } from '../../src/tasks';
import { newFolder, write } from '../support/files';

const folder = newFolder();
const saved = (content) => write(join(folder, 'a.csv'), content.replaceAll(' ¶ ', '\n'));
const SIZE = { width: 200, height: 100 };

/** `crab 10 20 40 60`, by its edges in pixels, and with any score. */
function edgesOf(objects, canvas) {
  return placeDrawing({ objects, canvas }, SIZE).objects.map(({ class: name, box, score }) => {
    const edges = [box.x * 200, box.y * 100, (box.x + box.width) * 200, (box.y + box.height) * 100];
    return [name, ...edges.map(Math.round), ...(score ? [score] : [])].join(' ');
  });
}
const notesOf = ({ warnings = [], unused = [] }) =>
  [...warnings.map(textOf), ...unused.map(({ what }) => what)].join(' ');
const stemOf = (name = '') => name.replace(/^.*\/|\.png$/g, '');

async function labels(content, task) {
  const read = await readForTask(saved(content), { unmarkedEmpty: true, task: TASKS[task] });
  const shown = ({ label, canvas, unread }) =>
    unread ?? (label && (label.objects.length > 0 ? edgesOf(label.objects, canvas) : label.tags));
  const byImage = read.answers.map((answer) => [stemOf(answer.names[0]), shown(answer)]);
  return { task: read.task, images: Object.fromEntries(byImage), notes: notesOf(read) };
}

async function predictions(content) {
  const file = saved(content);
  const read = readScoreTable(
    labelGridsIn(parsed(await readDocument(file)), {})[0],
    file,
    TASKS.tags.formats,
  );
  const shown = ({ objects, canvas, scores, unread }) =>
    unread ??
    (canvas ? edgesOf(objects, canvas) : scores.map(([name, chance]) => `${name} ${chance.toFixed(1)}`));
  const byImage = read.entries.map((entry) => [stemOf(entry.names[0]), shown(entry)]);
  return { images: Object.fromEntries(byImage), notes: notesOf(read) };
}

const saying = (note) => (note ? expect.stringContaining(note) : '');
const boxesOf = (one, other) => [`${one} 10 20 40 60`, `${other} 150 50 190 90`];

test('x and y in degrees are a place on a map, and no point in the image', async () =>
  expect(
    await labels('file,label,x,y ¶ a.png,crab,4.8312,52.1123 ¶ b.png,gull,4.9312,52.3123'),
  ).toMatchObject({
    task: 'classes',
    images: { a: ['crab'], b: ['gull'] },
  }));

describe('boxes', () => {
  test.each([
    [
      'TensorFlow',
      'filename,width,height,class,xmin,ymin,xmax,ymax ¶ a.png,200,100,crab,10,20,40,60 ¶ a.png,200,100,gull,150,50,190,90',
    ],
    [
      'Open Images',
      'ImageID,Source,LabelName,Confidence,XMin,XMax,YMin,YMax,IsOccluded ¶ a,xclick,crab,1,0.05,0.2,0.2,0.6,0 ¶ a,xclick,gull,1,0.75,0.95,0.5,0.9,1',
    ],
    ['ImageJ', 'file,label,BX,BY,Width,Height ¶ a.png,crab,10,20,30,40 ¶ a.png,gull,150,50,40,40'],
    [
      'scikit-image',
      'file,label,bbox-0,bbox-1,bbox-2,bbox-3 ¶ a.png,crab,20,10,60,40 ¶ a.png,gull,50,150,90,190',
    ],
    ['keras-retinanet', 'a.png,10,20,40,60,crab ¶ a.png,150,50,190,90,gull'],
    [
      'makesense',
      'label_name,bbox_x,bbox_y,bbox_width,bbox_height,image_name,image_width,image_height ¶ crab,10,20,30,40,a.png,200,100 ¶ gull,150,50,40,40,a.png,200,100',
    ],
    [
      'corners from 0',
      'file;Roi.X0;Roi.Y0;Roi.X1;Roi.Y1;class id;name ¶ a.png;10,0;20;40;60;0;crab ¶ a.png;150;50;190;90,0;1;gull',
    ],
    [
      'centres',
      'image,class,x_center,y_center,w,h ¶ a.png,crab,0.125,0.4,0.15,0.4 ¶ a.png,gull,0.85,0.7,0.2,0.4',
    ],
    [
      'centres that could be no corners',
      'image,class,x,y,w,h ¶ a.png,crab,0.125,0.4,0.15,0.4 ¶ a.png,gull,0.85,0.7,0.2,0.4',
      'its centre',
    ],
    [
      'thousands',
      'file;label;width;height;left;top;right;bottom ¶ a.png;crab;2.000;1.000;100;200;400;600,5 ¶ a.png;gull;2.000;1.000;1.500;500;1.900;900',
    ],
    [
      'percent',
      'image,label,x,y,width,height,original_width,original_height ¶ a.png,crab,5,20,15,40,200,100 ¶ a.png,gull,75,50,20,40,200,100',
    ],
    [
      'four corners',
      'file,label,x1,y1,x2,y2,x3,y3,x4,y4 ¶ a.png,crab,25,20,40,40,25,60,10,40 ¶ a.png,gull,150,50,190,50,190,90,150,90',
    ],
    [
      'AutoML',
      'TRAIN,gs://b/a.png,crab,0.05,0.2,,,0.2,0.6,, ¶ TEST,gs://b/a.png,gull,0.75,0.5,0.95,0.5,0.95,0.9,0.75,0.9',
      'no header',
    ],
    ['SKU-110K', 'a.png,10,20,40,60,crab,200,100 ¶ a.png,150,50,190,90,gull,200,100', 'no header'],
    ['a list', 'a.png crab 10 20 30 40 ¶ a.png gull 150 50 40 40', 'no header'],
    ['a cell', 'image_id,label,bbox ¶ a,crab,"[10.0, 20.0, 30.0, 40.0]" ¶ a,gull,"(150, 50, 40, 40)"'],
    [
      'a cell of corners',
      'file,label,bbox,width,height ¶ a.png,crab,10 20 40 60,200,100 ¶ a.png,gull,150 50 190 90,200,100',
    ],
    [
      'lists side by side',
      `file,boxes,labels ¶ a.png,"[[10, 20, 30, 40], [150, 50, 40, 40]]","['crab', 'gull']"`,
    ],
    [
      'records in a cell',
      `file,annotations ¶ a.png,"[{'x': 10, 'y': 20, 'width': 30, 'height': 40, 'label': 'crab'}, {'x': 150, 'y': 50, 'width': 40, 'height': 40, 'label': 'gull'}]"`,
    ],
    [
      'Hugging Face',
      '{"file_name":"a.png","objects":{"bbox":[[10,20,30,40],[150,50,40,40]],"category":["crab","gull"]}}',
    ],
    [
      'a table for one image',
      `name,class,box ¶ crab,0,"{'x1': 10, 'y1': 20, 'x2': 40, 'y2': 60}" ¶ gull,1,"{'x1': 150, 'y1': 50, 'x2': 190, 'y2': 90}"`,
    ],
  ])('%s', async (_, content, note) => {
    expect(await labels(content)).toEqual({
      task: 'boxes',
      images: { a: boxesOf('crab', 'gull') },
      notes: saying(note),
    });
  });

  test.each([
    ['keras-yolo3', 'a.png 10,20,40,60,0 150,50,190,90,1 ¶ b.png', [0, 1]],
    ['the class last', 'a.png;10;20;40;60;0 ¶ a.png;150;50;190;90;1 ¶ b.png;;;;;', [0, 1]],
    ['the class first', 'a.png,0,10,20,30,40 ¶ a.png,1,150,50,40,40 ¶ b.png', [0, 1], 'no header'],
    ['RSNA', 'patientId,x,y,width,height,Target ¶ a,10,20,30,40,1 ¶ a,150,50,40,40,1 ¶ b,,,,,0', [1, 1]],
    [
      'VinBigData',
      'image_id,class_name,class_id,x_min,y_min,x_max,y_max ¶ a,ILD,5,10,20,40,60 ¶ a,ILD,5,150,50,190,90 ¶ b,No finding,14,NA,NA,NA,NA',
      ['ILD', 'ILD'],
    ],
    [
      'Global Wheat',
      'image_id,width,height,bbox,source ¶ a,200,100,"[10, 20, 30, 40]",usask_1 ¶ a,200,100,"[150, 50, 40, 40]",usask_1 ¶ b,200,100,[],usask_1',
      ['object', 'object'],
      'no column of classes',
    ],
    [
      'its second year',
      'image_name,BoxesString ¶ a.png,10 20 40 60;150 50 190 90 ¶ b.png,no_box',
      ['object', 'object'],
      'no column of classes',
    ],
  ])('%s, with a background', async (_, content, classes, note) => {
    expect(await labels(content)).toEqual({
      task: 'boxes',
      images: { a: boxesOf(...classes), b: [] },
      notes: saying(note),
    });
  });

  test.each([
    ['b.png,,10,20,30,40,0', 'has no class'],
    ['b.png,gull,,,,,', 'with no box'],
    [',gull,10,20,30,40,0', 'a box and no name'],
    ['b.png,gull,10,20,30,40,45', 'is turned'],
  ])('the row %s leaves its image with no label', async (row, reason) => {
    const content = `file,label,left,top,w,h,angle ¶ a.png,crab,10,20,30,40,0 ¶ b.png,crab,10,20,30,40,0 ¶ ${row}`;
    expect((await labels(content)).images).toMatchObject({ a: ['crab 10 20 40 60'], b: saying(reason) });
  });

  test('what x and y are is said, or asked, where the boxes do not show it', async () => {
    expect(await labels('file,label,x,y,w,h ¶ a.png,crab,50,30,20,20')).toMatchObject({
      images: { a: ['crab 50 30 70 50'] },
      notes: saying('could have its centre'),
    });
    await expect(labels('file,label,x,y,w,h ¶ a.png,crab,0.5,0.5,0.1,0.1')).rejects.toThrow(
      'corner or its centre',
    );
  });

  test.each([
    ['file,label,x,y ¶ a.png,crab,50,30', '"x"'],
    ['Bild,label,links,oben,rechts,unten ¶ a.png,crab,1,2,30,40 ¶ a.png,crab,5,6,70,80', '"oben"'],
    ['file,label,eye_x,eye_y,nose_x,nose_y ¶ a.png,crab,50,30,60,40', '"nose_y"'],
    ['ImageId,Class,EncodedPixels ¶ a.png,crab,29102 12 29346 24', '"EncodedPixels"'],
  ])('%s gives classes only to a project of classes', async (content, column) => {
    await expect(labels(content)).rejects.toThrow('cannot be read as boxes');
    await expect(predictions(content)).rejects.toThrow('cannot be read as boxes');
    expect(await labels(content, 'classes')).toMatchObject({
      images: { a: ['crab'] },
      notes: saying(column),
    });
  });

  test.each([
    'file,label,x1,x2,x3,x4 ¶ a.png,crab,5,3,8,2',
    'file,label,utm_x,utm_y,coordinates ¶ a.png,crab,50,30,"52.1234, 4.5678"',
    'file,label,x,y ¶ a.png,crab,512345,5712345',
    'file,label,annotation ¶ a.png,crab,seen 2024-01-31 10:15',
  ])('%s has no geometry', async (content) => {
    expect(await labels(content)).toMatchObject({ task: 'classes', images: { a: ['crab'] } });
  });

  test('an empty list in JSON is of no boxes or of no tags, as the others are', async () => {
    const beside = (objects) =>
      labels(`{"file":"a.png","objects":${objects}} ¶ {"file":"b.png","objects":[]}`);
    expect(await beside('[{"label":"crab","bbox":[10,20,5,40]}]')).toMatchObject({
      task: 'boxes',
      images: { b: [] },
    });
    expect((await beside('["crab"]')).images).toEqual({ a: ['crab'], b: undefined });
  });

  test("a clip's frames are named by their numbers", async () => {
    const { images } = await labels('video,frame,label,x1,y1,x2,y2 ¶ a.mp4,12,crab,10,20,40,60');
    expect(images).toEqual({ 'a.mp4#frame=12': ['crab 10 20 40 60'] });
  });
});

describe('flags', () => {
  test.each([
    'image_id,Crab,Gull,Buoy ¶ a.png,1,1,-1 ¶ b.png,-1,1,1 ¶ c.png,-1,-1,-1',
    '3 ¶ Crab Gull Buoy  ¶ a.png  1  1 -1 ¶ b.png -1  1  1 ¶ c.png -1 -1 -1',
    'file;Crab;Gull;Buoy ¶ a.png;WAHR;WAHR;FALSCH ¶ b.png;FALSCH;WAHR;WAHR ¶ c.png;FALSCH;FALSCH;FALSCH',
  ])('%s', async (content) => {
    const images = { a: ['Crab', 'Gull'], b: ['Gull', 'Buoy'], c: [] };
    expect(await labels(content)).toEqual({ task: 'tags', images, notes: '' });
  });

  test.each(['-1', '?'])('%s among ones and zeros is neither', async (cell) => {
    const { images } = await labels(
      `file,left,top,right,bottom ¶ a.png,1,0,0,0 ¶ b.png,0,1,0,0 ¶ c.png,1,${cell},0,0`,
    );
    expect(images).toEqual({ a: ['left'], b: ['top'], c: saying('neither yes nor no') });
  });

  test('a class that Open Images has found absent is no tag', async () => {
    const content = 'ImageID,LabelName,Confidence ¶ a,crab,1 ¶ a,gull,0';
    expect(await labels(content, 'tags')).toMatchObject({ images: { a: ['crab'] }, notes: '1 row' });
  });
});

test('a column that could hold labels is listed, and any other is only named', async () => {
  const read = await readForTask(saved('path,label,site,date ¶ a.png,crab,north,2024-01-31'), {});
  expect(read).toMatchObject({ unused: [{ what: 'column "site"' }], warnings: [] });
  expect(read.details).toContain('passing over "date"');
});

describe('predictions', () => {
  test.each([
    [
      'YOLOv5',
      ',xmin,ymin,xmax,ymax,confidence,class,name,image ¶ 0,10,20,40,60,0.9,0,crab,a.png ¶ 1,150,50,190,90,0.4,1,gull,a.png',
    ],
    [
      'YOLOv5 for one image',
      ',xcenter,ycenter,width,height,confidence,class,name ¶ 0,25,40,30,40,0.9,0,crab ¶ 1,170,70,40,40,0.4,1,gull',
    ],
    [
      'percent',
      'file,label,score,left,top,width,height ¶ a.png,crab,90,10,20,30,40 ¶ a.png,gull,40,150,50,40,40',
    ],
    ['a submission', 'image_id,PredictionString ¶ a,crab 0.9 10 20 30 40 gull 0.4 150 50 40 40'],
    ['no header', 'a.png,10,20,40,60,crab,0.9 ¶ a.png,150,50,190,90,gull,0.4', 'no header'],
  ])('boxes of %s', async (_, content, note) => {
    expect(await predictions(content)).toEqual({
      images: { a: ['crab 10 20 40 60 0.9', 'gull 150 50 190 90 0.4'] },
      notes: saying(note),
    });
  });

  test.each([
    ['path,crab,gull,confidence ¶ a.png,0.7,0.3,0.7'],
    ['path,crab,gull,depth ¶ a.png,0.7,0.3,12.5', '"depth"'],
    ['path,p_crab,p_gull,blur ¶ a.png,0.7,0.3,0.1', '"blur"'],
    ['Image Name,Prediction,Confidence ¶ a.png,crab,0.7 ¶ a.png,gull,0.3 ¶ a.png,crab,0.5'],
  ])('the chances of %s', async (content, note) => {
    expect(await predictions(content)).toEqual({
      images: { a: ['crab 0.7', 'gull 0.3'] },
      notes: saying(note),
    });
  });

  test('four chances with no header are no box', async () => {
    expect((await predictions('a.png,0.1,0.2,0.3,0.4')).images.a).toHaveLength(4);
  });
});
