// Boxes as other people's tools write them. An image here has a `name`, a `width`, a `height` and `boxes` in pixels.
import { join, parse } from 'node:path';
import { write } from './files';

export const BOX_CLASSES = ['fox', 'owl <7>'];
const xml = (text) => text.replaceAll('<', '&lt;');
const stemOf = ({ name }) => parse(name).name;

const regionOf = ({ class: name, x, y, width, height }, image) => ({
  x: (100 * x) / image.width,
  y: (100 * y) / image.height,
  width: (100 * width) / image.width,
  height: (100 * height) / image.height,
  rotation: 0,
  rectanglelabels: [name],
});
const sizeOf = ({ width, height }) => ({ original_width: width, original_height: height });

/** Each writes into a folder, and returns what to give. */
export const BOX_WRITERS = {
  yolo(folder, images) {
    for (const image of images) {
      const lines = image.boxes.map(({ class: name, x, y, width, height }) =>
        [
          BOX_CLASSES.indexOf(name),
          (x + width / 2) / image.width,
          (y + height / 2) / image.height,
          width / image.width,
          height / image.height,
        ].join(' '),
      );
      write(join(folder, `labels/train/${stemOf(image)}.txt`), lines.join('\r\n'));
    }
    return write(
      join(folder, 'data.yaml'),
      `train: images/train\nnames:\n${BOX_CLASSES.map((name, id) => `  ${id}: ${name}\n`).join('')}`,
    );
  },

  coco: (folder, images) =>
    write(
      join(folder, 'instances.json'),
      JSON.stringify({
        categories: BOX_CLASSES.map((name, place) => ({ id: 10 + place, name })),
        images: images.map(({ name, width, height }, id) => ({ id, file_name: name, width, height })),
        annotations: images.flatMap(({ boxes }, image_id) =>
          boxes.map(({ class: name, x, y, width, height }) => ({
            image_id,
            category_id: 10 + BOX_CLASSES.indexOf(name),
            bbox: [x, y, width, height],
          })),
        ),
      }),
    ),

  voc(folder, images) {
    for (const image of images) {
      const objects = image.boxes.map(
        ({ class: name, x, y, width, height }) =>
          `<object><name>${xml(name)}</name><bndbox><xmin>${x}</xmin><ymin>${y}</ymin><xmax>${x + width}</xmax><ymax>${y + height}</ymax></bndbox></object>`,
      );
      const size = `<size><width>${image.width}</width><height>${image.height}</height></size>`;
      write(
        join(folder, `Annotations/${stemOf(image)}.xml`),
        `<annotation><filename>${image.name}</filename>${size}${objects.join('')}</annotation>`,
      );
    }
    return folder;
  },

  cvat(folder, images) {
    const entries = images.map(({ name, width, height, boxes }) => {
      const shapes = boxes.map(
        (box) =>
          `<box label="${xml(box.class)}" xtl="${box.x}" ytl="${box.y}" xbr="${box.x + box.width}" ybr="${box.y + box.height}"/>`,
      );
      return `<image name="${name}" width="${width}" height="${height}">${shapes.join('') || '<tag label="nothing here"/>'}</image>`;
    });
    return write(
      join(folder, 'annotations.xml'),
      `<?xml version="1.0"?><annotations>${entries.join('')}</annotations>`,
    );
  },

  'label-studio': (folder, images, annotator = 1) =>
    write(
      join(folder, 'export.json'),
      JSON.stringify(
        images.map((image) => ({
          data: { image: `/data/local-files/?d=${image.name}` },
          annotations: [
            {
              completed_by: annotator,
              result: image.boxes.map((box) => ({
                from_name: 'label',
                type: 'rectanglelabels',
                ...sizeOf(image),
                value: regionOf(box, image),
              })),
            },
          ],
        })),
      ),
    ),

  'label-studio-min': (folder, images) =>
    write(
      join(folder, 'min.json'),
      JSON.stringify(
        images.map((image, id) => ({
          image: image.name,
          annotator: 1,
          annotation_id: id,
          label:
            image.boxes.length > 0
              ? image.boxes.map((box) => ({ ...regionOf(box, image), ...sizeOf(image) }))
              : undefined,
        })),
      ),
    ),

  'ground-truth'(folder, images) {
    const lines = images.map(({ name, width, height, boxes }) => ({
      'source-ref': `s3://bucket/${name}`,
      job: {
        image_size: [{ width, height, depth: 3 }],
        annotations: boxes.map((box) => ({
          class_id: BOX_CLASSES.indexOf(box.class),
          left: box.x,
          top: box.y,
          width: box.width,
          height: box.height,
        })),
      },
      'job-metadata': { 'class-map': { ...BOX_CLASSES }, type: 'groundtruth/object-detection' },
    }));
    return write(join(folder, 'output.manifest'), lines.map((line) => JSON.stringify(line)).join('\n'));
  },
};
