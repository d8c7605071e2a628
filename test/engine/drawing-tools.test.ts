// Each tool's files as it writes them, with the right boxes worked out by hand.
import { join } from 'node:path';
import { range } from 'd3-array';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { checkLabels, withOwnExportedImages } from '../../src/main/app/ingest/locate-inputs';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { leftOutOf } from '../../src/main/formats/answers/answers';
import { maskOfBrush } from '../../src/main/formats/masks/label-studio-brush';
import { TASKS } from '../../src/tasks';
import { newFolder, write } from '../support/files';
import { zipWithoutFlag } from '../support/label-files';
import { numberedImage } from '../support/numbered-images';

/** By name: an image's boxes as `class left top right bottom`, its tags, or why it is unread. Shares are in percent. */
async function read(name, content, hints = {}) {
  const file = write(
    join(newFolder(), name),
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  const { answers, unused, ...rest } = await readForTask(file, { unmarkedEmpty: true, ...hints });
  function said({ label, canvas, unread }) {
    const edgesOf = ({ x, y, width, height }) =>
      [x, y, x + width, y + height].map(
        (edge) => Math.round(edge * (canvas.unit === 'shares' ? 100 : 1)) + 0,
      );
    const boxes = label?.objects.map((object) => [object.class, ...edgesOf(object.box)].join(' '));
    return unread ?? (label && [...label.tags, ...boxes]);
  }
  return {
    ...rest,
    answers,
    said: Object.fromEntries(answers.map((answer) => [answer.names[0], said(answer)])),
    unused: leftOutOf([], unused).map(({ path }) => path),
  };
}

const naming = (word) => expect.stringContaining(word);
const pairs = (...values) => range(0, values.length, 2).map((at) => values.slice(at, at + 2));

describe('labelme', () => {
  const shape = (shape_type, values, more = {}) => ({
    label: 'fox',
    shape_type,
    points: pairs(...values),
    group_id: null,
    ...more,
  });
  const file = (shapes, more = {}) => ({
    version: '5.4.1',
    flags: {},
    shapes,
    imagePath: '..\\pics\\a.png',
    imageData: 'iVBORw0K',
    ...more,
  });
  const BOX = shape('rectangle', [30, 40, 10, 20]);

  test.each([
    ['a rectangle, from any corner', [BOX], ['fox 10 20 30 40']],
    ["AnyLabeling's rectangle", [shape('rectangle', [1, 2, 9, 2, 9, 8, 1, 8])], ['fox 1 2 9 8']],
    ['a polygon of version 2', [shape(undefined, [1, 9, 5, 2, 8, 9])], ['fox 1 2 8 9']],
    ['a circle', [shape('circle', [20, 20, 23, 24])], ['fox 15 15 25 25']],
    ['a mask', [shape('mask', [2, 3, 9, 9], { mask: 'iVBORw0K' })], ['fox 2 3 10 10']],
    ['a turned box', [shape('rotation', [5, 0, 10, 5, 5, 10, 0, 5])], ['fox 0 0 10 10']],
    ['a turned ellipse', [shape('ellipse', [20, 10, 30, 20, 20, 30, 10, 20])], ['fox 13 13 27 27']],
    [
      'the pieces of one object',
      [
        shape('polygon', [0, 0, 4, 0, 4, 4], { group_id: 0 }),
        shape('polygon', [8, 8, 9, 8, 9, 9], { group_id: 0 }),
      ],
      ['fox 0 0 9 9'],
    ],
    [
      'a box with its keypoint',
      [{ ...BOX, group_id: 1 }, shape('point', [15, 25], { label: 'nose', group_id: 1 })],
      ['fox 10 20 30 40'],
    ],
    ['an ignored region', [BOX, { ...BOX, label: '__ignore__' }], ['fox 10 20 30 40']],
    ['no shapes', [], []],
  ])('reads %s', async (_, shapes, boxes) => {
    expect(await read('a.json', file(shapes))).toMatchObject({
      task: 'boxes',
      said: { 'pics/a.png': boxes },
    });
  });

  test.each(['point', 'linestrip', 'blob'])('names a %s, and takes none of the other boxes', async (kind) => {
    await expect(read('a.json', file([BOX, shape(kind, [1, 1, 5, 5])]))).rejects.toThrow(`"${kind}"`);
  });

  test('names the images of an archive that has none by the folders of their files', async () => {
    const text = JSON.stringify(file([BOX], { imagePath: 'a.png' }));
    const zip = write(
      join(newFolder(), 'all.zip'),
      zipWithoutFlag({ 'north/a.json': text, 'south/a.json': text }, 'utf-8'),
    );
    expect((await readForTask(zip, {})).answers.map(({ names }) => names)).toEqual([
      ['north/a.png'],
      ['south/a.png'],
    ]);
  });

  test('takes flags for classes, which a shape that it cannot read does not spoil', async () => {
    const flags = { __ignore__: false, cat: true, dog: false };
    for (const shapes of [[], [shape('point', [1, 1])]])
      expect(await read('a.json', file(shapes, { flags }))).toMatchObject({
        task: 'classes',
        said: { 'pics/a.png': ['cat'] },
      });
    await expect(read('a.json', file([], { flags }), { task: TASKS.boxes })).rejects.toThrow('has no boxes');
  });
});

describe('VIA', () => {
  const SHAPES = [
    { name: 'rect', x: 1, y: 2, width: 3, height: 4 },
    { name: 'circle', cx: 10, cy: 10, r: 5 },
    { name: 'ellipse', cx: 20, cy: 20, rx: 8, ry: 2, theta: 1.571 },
    { name: 'polygon', all_points_x: [1, 5, 9], all_points_y: [7, 2, 7] },
  ];
  const BOXES = ['fox 1 2 4 6', 'fox 5 5 15 15', 'fox 18 12 22 28', 'fox 1 2 9 7'];
  const entry = (filename, shapes, attributes, file_attributes = {}) => ({
    filename,
    size: 9,
    file_attributes,
    regions: shapes.map((shape_attributes) => ({ shape_attributes, region_attributes: attributes })),
  });
  const entries = (attributes) => [
    entry('a.png', SHAPES, attributes),
    entry('b.png', [SHAPES[0], { name: 'point', cx: 1, cy: 1 }], attributes),
    entry('c.png', [], attributes),
  ];
  const keyed = (all) => Object.fromEntries(all.map((one) => [one.filename + one.size, one]));
  const csvOf = (all) =>
    Papa.unparse([
      'filename,file_size,file_attributes,region_count,region_id,region_shape_attributes,region_attributes'.split(
        ',',
      ),
      ...all.flatMap(({ filename, regions }) =>
        (regions.length > 0 ? regions : [{}]).map(({ shape_attributes = {}, region_attributes = {} }, id) => [
          ...[filename, 9, '{}', regions.length, id],
          ...[shape_attributes, region_attributes].map((cell) => JSON.stringify(cell)),
        ]),
      ),
    ]);

  test.each([
    ['an export', keyed(entries({ animal: 'fox\n', note: '' }))],
    ['version 1', keyed(entries({ animal: 'fox' }).map((one) => ({ ...one, regions: { ...one.regions } })))],
    ['checkboxes', keyed(entries({ animal: { fox: true, owl: false } }))],
    ['CSV', csvOf(entries({ animal: 'fox' }))],
    [
      'a project',
      {
        _via_settings: {},
        _via_img_metadata: keyed(entries({ animal: '2' })),
        _via_attributes: { region: { animal: { type: 'radio', options: { 1: 'owl', 2: 'fox' } } }, file: {} },
      },
    ],
  ])('reads %s', async (_, content) => {
    const { said, unused } = await read('via', content);
    expect(said).toEqual({ 'a.png': BOXES, 'b.png': naming('"point"'), 'c.png': undefined });
    expect(unused).toEqual([]);
  });

  test('asks which attribute has the classes, and lists the others', async () => {
    const content = keyed(entries({ colour: 'red', animal: 'fox' }));
    await expect(read('via', content)).rejects.toMatchObject({ remedy: 'chooseLabelColumn' });
    for (const hints of [{ labelColumn: 'Animal' }, { classes: ['fox'] }])
      expect(await read('via', content, hints)).toMatchObject({
        said: { 'a.png': BOXES },
        unused: ['field "colour"'],
      });
  });

  test('gives regions one class if none has any, and no label if only some have', async () => {
    const bare = entry('a.png', [SHAPES[0]], {});
    expect((await read('via', keyed([bare]))).said).toEqual({ 'a.png': ['object 1 2 4 6'] });
    const { said } = await read('via', keyed([bare, entry('b.png', [SHAPES[0]], { animal: 'fox' })]));
    expect(said['a.png']).toEqual(naming('no class'));
  });

  test("takes files' attributes for classes", async () => {
    const content = keyed([entry('a.png', [], {}, { scene: 'day' }), entry('b.png', [], {})]);
    expect(await read('via', content)).toMatchObject({
      task: 'classes',
      said: { 'a.png': ['day'], 'b.png': undefined },
    });
  });

  test('reads version 3, as a project and as CSV', async () => {
    const attribute = { 1: { aname: 'animal', anchor_id: 'FILE1_Z0_XY1', type: 3, options: { 0: 'fox' } } };
    const names = ['a.png', 'b.png', 'c.mp4'];
    const records = [
      [0, [], [2, 1, 2, 3, 4]],
      [0, [], [8, 1, 5, 4, 2, 9, 6, 5, 8]],
      [0, [], [9, 5, 10, 10, 5, 15, 10]],
      [1, [], [12, 1, 1]],
      [2, [2.41892], [3, 10, 10, 5]],
      [2, [2.425], [4, 20, 20, 8, 2]],
    ];
    const project = {
      attribute,
      file: { ...names.map((fname) => ({ fname })) },
      view: { ...names.map((_, id) => ({ fid_list: [id] })) },
      metadata: { ...records.map(([vid, z, xy]) => ({ vid: String(vid), flg: 0, z, xy, av: { 1: '0' } })) },
    };
    const rows = records.map(([vid, z, xy], id) =>
      [id, [names[vid]], 0, z, xy, { 1: '0' }].map((cell) => JSON.stringify(cell)),
    );
    const csv = `# Exported using VGG Image Annotator
# - metadata of {""1"":""3""} indicates attribute with id "1"
# ATTRIBUTE = ${JSON.stringify(attribute)}
# CSV_HEADER = metadata_id,file_list,flags,temporal_coordinates,spatial_coordinates,metadata
${Papa.unparse(rows)}`;
    for (const content of [project, csv])
      expect((await read('via', content)).said).toEqual({
        'a.png': ['fox 1 2 4 6', 'fox 1 2 9 8', 'fox 5 5 15 15'],
        'b.png': naming('number 12'),
        'c.mp4#t=2.419': ['fox 5 5 15 15', 'fox 12 18 28 22'],
      });
  });
});

describe('Create ML', () => {
  const box = { label: 'fox', coordinates: { x: 20, y: 10, width: 8, height: 4 } };

  test.each([
    ['image', 'annotations'],
    ['imagefilename', 'annotation'],
  ])('has boxes by their middles, under "%s" and "%s"', async (name, list) => {
    const lists = { 'a.png': [box], 'b.png': [], 'c.png': [box, { label: 'fox', polygon: [1, 2] }] };
    const content = Object.entries(lists).map(([image, own]) => ({ [name]: image, [list]: own }));
    expect((await read('a.json', content)).said).toEqual({
      'a.png': ['fox 16 8 24 12'],
      'b.png': [],
      'c.png': naming('polygon'),
    });
  });

  test.each([[(name) => name], [(label) => ({ label })]])('has classes too', async (entryOf) => {
    const content = ['fox', 'owl'].map((name) => ({ image: `${name}.png`, annotations: [entryOf(name)] }));
    expect(await read('a.json', content)).toMatchObject({
      task: 'classes',
      said: { 'fox.png': ['fox'], 'owl.png': ['owl'] },
    });
  });
});

describe('Pascal VOC', () => {
  const file = (...objects) =>
    `<annotation><filename>a.png</filename>${objects.map((inner) => `<object><name>fox</name>${inner}</object>`).join('')}</annotation>`;
  const BOX = '<bndbox><xmin>1</xmin><ymin>2</ymin><xmax>3</xmax><ymax>4</ymax></bndbox>';

  test.each([
    [
      '<robndbox><cx>20</cx><cy>20</cy><w>20</w><h>4</h><angle>1.570796</angle></robndbox>',
      'fox 18 10 22 30',
    ],
    ['<polygon><x1>1</x1><y1>9</y1><x2>5</x2><y2>2</y2><x3>8</x3><y3>9</y3></polygon>', 'fox 1 2 8 9'],
    [
      '<polygon><username/><pt><x>1</x><y>9</y></pt><pt><x>5</x><y>2</y></pt><pt><x>8</x><y>9</y></pt></polygon>',
      'fox 1 2 8 9',
    ],
  ])('reads %s', async (inner, box) => {
    expect((await read('a.xml', file(inner))).said).toEqual({ 'a.png': [box] });
  });

  test('leaves out and lists difficult objects and parts', async () => {
    const content = file(`<part><name>head</name>${BOX}</part>${BOX}`, `<difficult>1</difficult>${BOX}`);
    expect(await read('a.xml', content)).toMatchObject({
      said: { 'a.png': ['fox 1 2 3 4'] },
      unused: [naming('difficult'), naming('parts')],
    });
  });

  test('takes neither an image with only difficult objects nor one with an unknown shape for empty', async () => {
    await expect(read('a.xml', file(`<difficult>1</difficult>${BOX}`))).rejects.toThrow('difficult');
    await expect(read('a.xml', file(BOX, '<pose>Left</pose><blob/>'))).rejects.toThrow('"blob"');
  });
});

describe('CVAT', () => {
  const box = (left, more = 'label="fox"') =>
    `<box ${more} xtl="${left}" ytl="0" xbr="${left + 10}" ybr="10"/>`;
  const images = (all) =>
    `<annotations>${Object.entries(all)
      .map(([name, shapes]) => `<image name="${name}" width="99" height="99">${shapes}</image>`)
      .join('')}</annotations>`;

  test('bounds a turned ellipse and a cuboid, and names what has no bounds', async () => {
    const cuboid = ['tl1', 'bl1', 'tr1', 'br1', 'tl2', 'bl2', 'tr2', 'br2'].map(
      (at, n) => `x${at}="${n}" y${at}="${2 * n}"`,
    );
    const content = images({
      // √((30² + 10²) / 2) = 22.4 to each side, where its turned frame reaches 28.3.
      a: '<ellipse label="fox" cx="50" cy="50" rx="30" ry="10" rotation="45"/>',
      b: `<cuboid label="fox" ${cuboid.join(' ')}/>`,
      c: `${box(0)}<polyline label="fox" points="1,1;5,5"/>`,
      d: `${box(0, 'label="fox" group_id="1"')}<skeleton label="pose" group_id="1"><points label="1" points="1,1"/></skeleton>`,
      e: `${box(0)}<blob label="fox"/>`,
    });
    expect(await read('a.xml', content)).toMatchObject({
      said: {
        a: ['fox 28 28 72 72'],
        b: ['fox 0 0 7 14'],
        c: naming('polyline'),
        d: ['fox 0 0 10 10'],
        e: naming('blob'),
      },
      unused: [naming('keypoints')],
    });
  });

  const task = (more) => `<task><size>6</size><start_frame>0</start_frame>${more}</task>`;
  const key = (frame, left, outside = 0) => box(left, `frame="${frame}" outside="${outside}" keyframe="1"`);
  const video = (meta, ...tracks) => `<annotations><meta>${meta}</meta>${tracks.join('')}</annotations>`;
  const track = (label, shapes, more = '') => `<track label="${label}" ${more}>${shapes}</track>`;

  test('fills in a track between its keyframes, at its step, until it is outside or the task ends', async () => {
    const meta = task('<stop_frame>10</stop_frame><frame_filter>step=2</frame_filter><source>a.mp4</source>');
    const content = video(
      meta,
      track('fox', key(0, 0) + key(4, 20) + key(6, 20, 1)),
      track('owl', key(4, 50)),
      track('bat', key(8, 70)),
    );
    const { said, answers } = await read('a.xml', content);
    expect(said).toEqual({
      frame_000000: ['fox 0 0 10 10'],
      frame_000002: ['fox 10 0 20 10'],
      frame_000004: ['fox 20 0 30 10', 'owl 50 0 60 10'],
      frame_000006: ['owl 50 0 60 10'],
      frame_000008: ['owl 50 0 60 10', 'bat 70 0 80 10'],
      frame_000010: ['owl 50 0 60 10'],
    });
    expect(answers[1].fallback).toBe('a.mp4#frame=2');
  });

  test("counts a project's frames from each clip's own start", async () => {
    const tasks = ['a', 'b'].map((name) =>
      task(`<id>${name}</id><name>${name}.mp4</name><stop_frame>5</stop_frame>`),
    );
    const content = video(
      `<project><tasks>${tasks.join('')}</tasks></project>`,
      track('fox', key(7, 0) + key(8, 0, 1), 'task_id="b"'),
    );
    expect((await read('a.xml', content)).answers).toMatchObject([
      { names: ['images/default/frame_000007'], fallback: 'b.mp4#frame=1' },
    ]);
  });

  test.each([
    ['a.png', 'a.png', 'table'],
    ['a.png', 'b.png', 'folder'],
    ['frame_000000.PNG', 'frame_000000.PNG', 'folder'],
  ])('an export with %s, beside a pool with %s, is a %s of labels', async (exported, pooled, kind) => {
    const [folder, picture] = [newFolder(), await numberedImage(1)];
    write(join(folder, 'export/annotations.xml'), images({}));
    write(join(folder, 'export/images', exported), picture);
    write(join(folder, 'pool', pooled), picture);
    const input = await checkLabels(join(folder, 'export'), {});
    expect(await withOwnExportedImages(input, [join(folder, 'pool')])).toMatchObject({ kind });
  });

  test('refuses tracks on images, which it does not name', async () => {
    await expect(
      read('a.xml', video(task('<mode>annotation</mode>'), track('fox', key(0, 0)))),
    ).rejects.toThrow('CVAT for images');
  });
});

describe('Label Studio', () => {
  /** A run for each pixel that is painted, and a single value for each channel of the others. */
  function brushOf(width, height, isPainted) {
    const bits = (value, length) => value.toString(2).padStart(length, '0');
    const pixels = range(width * height).map((at) =>
      isPainted(at % width, Math.floor(at / width)) ? `100011${bits(255, 8)}` : `000011${bits(0, 32)}`,
    );
    const all =
      bits(4 * width * height, 32) +
      bits(7, 5) +
      [2, 3, 7, 15].map((size) => bits(size, 4)).join('') +
      pixels.join('');
    return all.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2));
  }
  const SIZE = { original_width: 20, original_height: 10 };
  const RECTANGLE = { x: 10, y: 10, width: 50, height: 50 };
  const rle = brushOf(20, 10, (x, y) => Math.abs(x - 6) + Math.abs(y - 4) <= 2);
  const REGIONS = {
    brush: [['brushlabels', { format: 'rle', rle, brushlabels: ['fox'] }]],
    ellipse: [
      ['ellipselabels', { x: 50, y: 50, radiusX: 20, radiusY: 20, rotation: 90, ellipselabels: ['fox'] }],
    ],
    apart: [
      ['rectangle', RECTANGLE],
      ['labels', { ...RECTANGLE, labels: ['fox'] }],
    ],
    classless: [['rectangle', RECTANGLE]],
    keypoint: [
      ['rectanglelabels', { ...RECTANGLE, rectanglelabels: ['fox'] }],
      ['keypointlabels', { x: 1, y: 1, width: 1, keypointlabels: ['eye'] }],
    ],
    unknown: [['bloblabels', { blob: [1], bloblabels: ['fox'] }]],
  };
  const full = (all) =>
    Object.entries(all).map(([image, regions]) => ({
      data: { image: `${image}.png` },
      annotations: [
        {
          result: regions.map(([type, value]) => ({
            id: 'r',
            type,
            from_name: type,
            to_name: 'image',
            ...SIZE,
            value,
          })),
        },
      ],
    }));
  const short = Object.entries(REGIONS).map(([image, regions], annotation_id) => ({
    image: `${image}.png`,
    annotator: 1,
    annotation_id,
    ...Object.fromEntries(regions.map(([type, value]) => [type, [{ ...value, ...SIZE }]])),
  }));
  const csv = Papa.unparse(
    short.map((record) =>
      Object.fromEntries(
        Object.entries(record).map(([key, value]) => [key, value.map ? JSON.stringify(value) : value]),
      ),
    ),
    { columns: [...new Set(short.flatMap(Object.keys))] },
  );

  test.each([
    ['JSON', full(REGIONS)],
    ['JSON-MIN', short],
    ['CSV', csv],
  ])('reads or names every region of its %s', async (_, content) => {
    expect((await read('export', content)).said).toEqual({
      'brush.png': ['fox 4 2 9 7'],
      'ellipse.png': ['fox 8 1 12 9'],
      'apart.png': ['fox 2 1 12 6'],
      'classless.png': naming('no class'),
      'keypoint.png': naming('keypoint'),
      'unknown.png': naming('bloblabels'),
    });
  });

  test("takes a region's class from a choice about it", async () => {
    const content = full({
      a: [
        ['rectangle', RECTANGLE],
        ['choices', { ...RECTANGLE, choices: ['fox'] }],
      ],
    });
    expect((await read('export', content)).said).toEqual({ 'a.png': ['fox 2 1 12 6'] });
  });

  test('gives no bounds for a brush that is cut off, or is of another size', () => {
    expect(maskOfBrush(rle.slice(0, -9), { width: 20, height: 10 })).toBeUndefined();
    expect(maskOfBrush(rle, { width: 20, height: 11 })).toBeUndefined();
  });

  test("names a video's frames by time, and ends a track at a keyframe that is not enabled", async () => {
    const key = (frame, x, enabled) => ({
      frame,
      time: frame / 4,
      enabled,
      x,
      y: 0,
      width: 10,
      height: 10,
      rotation: 0,
    });
    const value = {
      framesCount: 7,
      duration: 1.7,
      labels: ['fox'],
      sequence: [key(1, 0, true), key(3, 20, false), key(6, 50, true)],
    };
    const whole = [
      { data: { video: 'a.mp4' }, annotations: [{ result: [{ type: 'videorectangle', value }] }] },
    ];
    for (const content of [whole, [{ video: 'a.mp4', box: [value], annotator: 1 }]])
      expect((await read('export', content)).said).toEqual({
        'a.mp4#t=0.000': ['fox 0 0 10 10'],
        'a.mp4#t=0.250': ['fox 10 0 20 10'],
        'a.mp4#t=0.500': ['fox 20 0 30 10'],
        'a.mp4#t=1.250': ['fox 50 0 60 10'],
        'a.mp4#t=1.500': ['fox 50 0 60 10'],
      });
  });
});

describe('FiftyOne', () => {
  const bounding_box = [0.1, 0.2, 0.3, 0.4];

  test('reads a dataset of detections', async () => {
    const labels = { a: [{ label: 1, bounding_box }], b: [], c: null, d: [{ label: 0, support: [1, 2] }] };
    expect((await read('labels.json', { classes: ['owl', 'fox'], labels })).said).toEqual({
      a: ['fox 10 20 40 60'],
      b: [],
      c: undefined,
      d: naming('support'),
    });
  });

  test("reads its own format's ground truth, and not a model's field", async () => {
    const field = (label) => ({
      _cls: 'Detections',
      detections: [{ _cls: 'Detection', label, bounding_box, tags: [] }],
    });
    const sample = {
      filepath: 'data/a.png',
      metadata: { _cls: 'ImageMetadata' },
      guess: field('owl'),
      ground_truth: field('fox'),
    };
    expect(await read('samples.json', { samples: [sample] })).toMatchObject({
      said: { 'data/a.png': ['fox 10 20 40 60'] },
      unused: ['field "guess"'],
    });
  });
});

test.each([
  [
    { 'job-ref': 's3://b/mask.png', 'job-ref-metadata': { type: 'groundtruth/semantic-segmentation' } },
    'semantic-segmentation',
  ],
  [
    { job: { polygons: [] }, 'job-metadata': { type: 'groundtruth/custom', 'class-map': { 0: 'fox' } } },
    'custom',
  ],
])("Ground Truth's other shapes are neither skips nor classes", async (job, kind) => {
  await expect(read('output.manifest', { 'source-ref': 's3://b/a.png', ...job })).rejects.toThrow(kind);
});

test.each([
  ['Supervisely', { size: {}, objects: [{ classTitle: 'fox', points: { exterior: [[1, 2]] } }] }],
  ['VoTT', { asset: { name: 'a.png' }, regions: [{ tags: ['fox'], points: [{ x: 1, y: 2 }] }] }],
  [
    'dlib',
    '<?xml version="1.0"?><dataset><images><image file="a.png"><box top="1"/></image></images></dataset>',
  ],
  ['"vertices"', [{ image: 'a.png', weather: 'rain', things: [{ kind: 'fox', vertices: [1, 2] }] }]],
])('shapes of a format that is not read are refused, naming %s', async (name, content) => {
  await expect(read('file', content)).rejects.toThrow(name);
});
