// One small set in every format. Each format gives its `files`: text, a table as rows, or a value to write as JSON.
// With `odd`, the first image also has a shape of that kind, as the format would write one that it has newly got.

export const IMAGES = ['pic01.png', 'pic02.png', 'pic03.png', 'pic04.png'];
const CLASSES = ['fox', 'owl'];
const SIZE = { width: 100, height: 100 };

/** Each box is its class's number, its left, its top, its width and its height. */
const BOXES = [
  [[0, 10, 20, 30, 40]],
  [
    [1, 50, 10, 20, 20],
    [0, 5, 60, 30, 10],
  ],
  [[1, 40, 40, 50, 30]],
  [[0, 20, 30, 40, 50]],
];

const stemOf = (image) => image.slice(0, -4);
const classOf = (place) => CLASSES[place % 2];
const boxesOf = (place) =>
  BOXES[place].map(([id, x, y, width, height]) => ({
    ...{ id, name: CLASSES[id], x, y, width, height, right: x + width, bottom: y + height },
    middle: [x + width / 2, y + height / 2],
  }));
const each = (entryOf) => IMAGES.map((image, place) => entryOf(image, boxesOf(place), place));
const eachBox = (entryOf) =>
  each((image, boxes, place) => boxes.map((box) => entryOf(image, box, place))).flat();
const eachFile = (entryOf) => Object.fromEntries(each(entryOf));
const shares = (values) => values.map((value) => value / 100);
const rowOf = ({ id, middle, width, height }) => [id, ...shares([...middle, width, height])];
const rectOf = ({ x, y, width, height }) => [x, y, width, height];
/** The shapes of the image at `place`, with the odd one. */
const plus = (shapes, place, odd) => (place === 0 && odd ? [...shapes, odd] : shapes);

export class Table {
  constructor(rows) {
    this.rows = rows;
  }
}
export class Lines {
  constructor(values) {
    this.values = values;
  }
}
const table = (headings, rows) => ({ 'given.csv': new Table([headings.split(' '), ...rows]) });

const region = ({ name, x, y, width, height }) => ({
  x,
  y,
  width,
  height,
  rotation: 0,
  rectanglelabels: [name],
});
const cvatBox = ({ name, x, y, right, bottom }, more = '') =>
  `<box label="${name}" ${more} xtl="${x}" ytl="${y}" xbr="${right}" ybr="${bottom}"/>`;
const cocoBox = (box, place) => ({ image_id: place + 1, category_id: box.id + 1, bbox: rectOf(box) });
const cocoLists = {
  categories: CLASSES.map((name, id) => ({ id: id + 1, name })),
  images: each((file_name, _, place) => ({ id: place + 1, file_name, ...SIZE })),
};

export const LABELS = {
  'class folders': () => ({}),
  'a table of classes': () =>
    table(
      'path label',
      each((image, _, place) => [image, classOf(place)]),
    ),
  'a table with other headings': () =>
    table(
      'Foto Art',
      each((image, _, place) => [image, classOf(place)]),
    ),
  'a table of lists': () =>
    table(
      'path tags',
      each((image, boxes) => [image, boxes.map(({ name }) => name).join(';')]),
    ),
  'a table of flags': () =>
    table(
      'path fox owl',
      each((image, boxes) => [
        image,
        ...CLASSES.map((one) => Number(boxes.some(({ name }) => name === one))),
      ]),
    ),
  'a table of corners': () =>
    table(
      'filename class xmin ymin xmax ymax',
      eachBox((image, box) => [image, box.name, box.x, box.y, box.right, box.bottom]),
    ),
  'a table of sides': () =>
    table(
      'image label x y width height',
      eachBox((image, box) => [image, box.name, ...rectOf(box)]),
    ),
  'JSON Lines': () => ({
    'metadata.jsonl': new Lines(each((file_name, _, place) => ({ file_name, label: classOf(place) }))),
  }),
  'Camtrap DP': () => ({
    'observations.csv': new Table([
      [
        'observationID',
        'deploymentID',
        'mediaID',
        'eventID',
        'observationLevel',
        'observationType',
        'scientificName',
      ],
      ...each((_, __, place) => [
        `o${place}`,
        'd',
        `m${place}`,
        `e${place}`,
        'media',
        'animal',
        classOf(place),
      ]),
    ]),
    'media.csv': new Table([
      ['mediaID', 'deploymentID', 'filePath'],
      ...each((image, _, place) => [`m${place}`, 'd', image]),
    ]),
  }),
  FiftyOne: () => ({
    'labels.json': { classes: CLASSES, labels: eachFile((image, _, place) => [stemOf(image), place % 2]) },
  }),
};

export const SHAPES = {
  YOLO: (odd) => ({
    'classes.txt': CLASSES.join('\n'),
    ...eachFile((image, boxes, place) => [
      `labels/${stemOf(image)}.txt`,
      plus(
        boxes.map((box) => rowOf(box).join(' ')),
        place,
        odd && `0 ${odd} .5 .5`,
      ).join('\n'),
    ]),
  }),
  'Ultralytics NDJSON': (odd) => ({
    'set.ndjson': new Lines([
      { type: 'dataset', class_names: { ...CLASSES } },
      ...each((file, boxes, place) => ({
        type: 'image',
        file,
        annotations: { boxes: boxes.map(rowOf), ...(place === 0 && odd && { [odd]: [[0, 0.5, 0.5]] }) },
      })),
    ]),
  }),
  COCO: (odd) => ({
    'instances.json': {
      ...cocoLists,
      annotations: plus(
        eachBox((_, box, place) => cocoBox(box, place)),
        0,
        odd && { image_id: 1, category_id: 1, [odd]: [5, 5] },
      ),
    },
  }),
  'Pascal VOC': (odd) =>
    eachFile((image, boxes, place) => {
      const shapes = boxes.map(
        ({ name, x, y, right, bottom }) =>
          `<name>${name}</name><bndbox><xmin>${x}</xmin><ymin>${y}</ymin><xmax>${right}</xmax><ymax>${bottom}</ymax></bndbox>`,
      );
      const objects = plus(shapes, place, odd && `<name>fox</name><${odd}><x>5</x></${odd}>`).map(
        (inner) => `<object>${inner}</object>`,
      );
      return [
        `Annotations/${stemOf(image)}.xml`,
        `<annotation><filename>${image}</filename>${objects.join('')}</annotation>`,
      ];
    }),
  'CVAT for images': (odd) => ({
    'annotations.xml': `<annotations>${each(
      (image, boxes, place) =>
        `<image name="${image}">${plus(
          boxes.map((box) => cvatBox(box)),
          place,
          odd && `<${odd} label="fox" at="5"/>`,
        ).join('')}</image>`,
    ).join('')}</annotations>`,
  }),
  'CVAT for video': (odd) => {
    const track = (name, shapeAt, frame) =>
      `<track label="${name}">${shapeAt(`frame="${frame}" outside="0" keyframe="1"`)}${shapeAt(`frame="${frame + 1}" outside="1" keyframe="1"`)}</track>`;
    const tracks = eachBox((_, box, place) => track(box.name, (more) => cvatBox(box, more), place));
    const all = plus(tracks, 0, odd && track('fox', (more) => `<${odd} ${more} at="5"/>`, 0));
    return {
      'tracks.xml': `<annotations><meta><task><size>4</size></task></meta>${all.join('')}</annotations>`,
    };
  },
  labelme: (odd) =>
    eachFile((imagePath, boxes, place) => {
      const shapes = boxes.map(({ name, x, y, right, bottom }) => ({
        label: name,
        shape_type: 'rectangle',
        points: [
          [x, y],
          [right, bottom],
        ],
      }));
      return [
        `json/${stemOf(imagePath)}.json`,
        { imagePath, shapes: plus(shapes, place, odd && { ...shapes[0], shape_type: odd }) },
      ];
    }),
  VIA: (odd) => ({
    'via.json': eachFile((filename, boxes, place) => {
      const regions = boxes.map(({ name, x, y, width, height }) => ({
        shape_attributes: { name: 'rect', x, y, width, height },
        region_attributes: { animal: name },
      }));
      return [
        `${filename}9`,
        {
          filename,
          size: 9,
          file_attributes: {},
          regions: plus(regions, place, odd && { ...regions[0], shape_attributes: { name: odd, x: 5 } }),
        },
      ];
    }),
  }),
  'Create ML': (odd) => ({
    'annotations.json': each((image, boxes, place) => ({
      image,
      annotations: plus(
        boxes.map(({ name, middle: [x, y], width, height }) => ({
          label: name,
          coordinates: { x, y, width, height },
        })),
        place,
        odd && { label: 'fox', [odd]: [5, 5] },
      ),
    })),
  }),
  'Label Studio': (odd) => ({
    'export.json': each((image, boxes, place) => {
      const results = boxes.map((box) => ({
        from_name: 'label',
        type: 'rectanglelabels',
        value: region(box),
      }));
      const result = plus(
        results,
        place,
        odd && { from_name: odd, type: `${odd}labels`, value: { at: [5, 5], [`${odd}labels`]: ['fox'] } },
      );
      return { data: { image }, annotations: [{ completed_by: 1, result }] };
    }),
  }),
  'Label Studio JSON-MIN': (odd) => ({
    'min.json': each((image, boxes, place) => ({
      image,
      annotator: 1,
      label: plus(boxes.map(region), place, odd && { at: [5, 5], [`${odd}labels`]: ['fox'] }),
    })),
  }),
  'Ground Truth': (odd) => ({
    'output.manifest': new Lines(
      each((image, boxes, place) => ({
        'source-ref': image,
        job: {
          image_size: [SIZE],
          annotations: plus(
            boxes.map(({ id, x, y, width, height }) => ({ class_id: id, left: x, top: y, width, height })),
            place,
            odd && { class_id: 0, [odd]: [5, 5] },
          ),
        },
        'job-metadata': { 'class-map': { ...CLASSES }, type: 'groundtruth/object-detection' },
      })),
    ),
  }),
};

export const PREDICTIONS = {
  'a table of chances': () =>
    table(
      'path fox owl',
      each((image, _, place) => [image, 0.1 + place / 5, 0.9 - place / 5]),
    ),
  'a table of detections': () =>
    table(
      'image class xmin ymin xmax ymax confidence',
      eachBox((image, box) => [image, box.name, box.x, box.y, box.right, box.bottom, 0.8]),
    ),
};

export const PREDICTED_SHAPES = {
  'YOLO text': (odd) => ({
    'classes.txt': CLASSES.join('\n'),
    ...eachFile((image, boxes, place) => [
      `labels/${stemOf(image)}.txt`,
      plus(
        boxes.map((box) => `${rowOf(box).join(' ')} .8`),
        place,
        odd && `0 ${odd} .8`,
      ).join('\n'),
    ]),
  }),
  'COCO results': (odd) => ({
    'results.json': {
      ...cocoLists,
      annotations: plus(
        eachBox((_, box, place) => ({ ...cocoBox(box, place), score: 0.8 })),
        0,
        odd && { image_id: 1, category_id: 1, [odd]: [5, 5], score: 0.8 },
      ),
    },
  }),
  MegaDetector: (odd) => ({
    'md.json': {
      detection_categories: { ...CLASSES },
      images: each((file, boxes, place) => ({
        file,
        detections: plus(
          boxes.map((box) => ({ category: String(box.id), conf: 0.8, bbox: shares(rectOf(box)) })),
          place,
          odd && { category: '0', conf: 0.8, [odd]: [5, 5] },
        ),
      })),
    },
  }),
  SpeciesNet: (odd) => ({
    'species.json': {
      predictions: each((filepath, boxes, place) => ({
        filepath,
        detections: plus(
          boxes.map((box) => ({ label: box.name, conf: 0.8, bbox: shares(rectOf(box)) })),
          place,
          odd && { label: 'fox', conf: 0.8, [odd]: [5, 5] },
        ),
      })),
    },
  }),
  Darknet: (odd) => ({
    'result.json': each((filename, boxes, place) => {
      const objects = boxes.map((box) => {
        const [, center_x, center_y, width, height] = rowOf(box);
        return {
          name: box.name,
          relative_coordinates: { center_x, center_y, width, height },
          confidence: 0.8,
        };
      });
      return {
        frame_id: place + 1,
        filename,
        objects: plus(objects, place, odd && { name: 'fox', [odd]: [5, 5], confidence: 0.8 }),
      };
    }),
  }),
};
