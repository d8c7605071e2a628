// labelme, and AnyLabeling and X-AnyLabeling, which add to its shapes. Each file is of one image.
import { posix } from 'node:path';
import { groups } from 'd3-array';
import { PNG } from 'pngjs';
import { z } from 'zod';
import { boundsOf, type Box, type Point } from '../../domain/labels/box';
import type { Mask } from '../../domain/labels/mask';
import type { Answers } from '../answers/answers';
import { answersOfMarks, isObject, namesOfSidecar, unbounded, unknownShape, type Mark } from '../boxes/marks';
import { IN_PIXELS, type Size } from '../boxes/place';
import { boxAround, boxAroundMask, boxBetween, ellipseAt, sizeOf } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';
import { maskOfCrop } from '../masks/cropped-runs';

const Shape = z.object({
  label: z.union([z.string(), z.number().transform(String)]).catch(''),
  // Before version 3 there were only polygons.
  shape_type: z
    .string()
    .nullish()
    .transform((kind) => kind ?? 'polygon'),
  points: z.array(z.tuple([z.number(), z.number()])).catch([]),
  group_id: z.union([z.number(), z.string()]).nullish().catch(null),
  difficult: z.boolean().catch(false),
  /** A PNG of its box, in Base64. */
  mask: z.string().nullish().catch(null),
});
const File = z.object({
  shapes: z.array(Shape),
  imagePath: z.string(),
  imageWidth: z.number().nullish().catch(null),
  imageHeight: z.number().nullish().catch(null),
  flags: z.record(z.string(), z.unknown()).catch({}),
});
type Shape = z.infer<typeof Shape>;

const NO_CLASSES = ['__ignore__', '_background_'];

export function readLabelme({ name: file, path, json }: ParsedDocument): Answers | undefined {
  const { data } = File.safeParse(json?.[0]);
  if (!data) return undefined;
  const { shapes, imagePath, imageWidth, imageHeight, flags } = data;
  const size = sizeOf(imageWidth, imageHeight);
  const boxed = new Set(shapes.flatMap((shape) => (isObject(markOf(shape)) ? (shape.group_id ?? []) : [])));
  // The polygons of one class and group are the pieces of one object.
  const objects = groups(shapes, (shape) =>
    shape.shape_type === 'polygon' && shape.group_id != null ? `${shape.group_id} ${shape.label}` : shape,
  );
  const marks = objects.map(([, pieces]) => {
    const [first] = pieces;
    const mark = markOf(first, boxed.has(first.group_id ?? NaN));
    const outline = pieces.map(({ points }) => points.flat());
    if (!isObject(mark)) return mark;
    const mask = first.mask && size && maskOfPng(first.mask, mark.box, size);
    if (mask) return boxAroundMask(mark.class, mask);
    return pieces.length > 1 ? boxAround(mark.class, outline) : mark;
  });
  const tags = Object.keys(flags).filter((name) => flags[name] === true && !NO_CLASSES.includes(name));
  const canvas = { ...IN_PIXELS, size };
  // The path leads from the file, in the way of the system that it was saved on.
  const led = imagePath.replaceAll('\\', '/');
  const isAbsolute = /^(\w:)?\//.test(led);
  const stated = isAbsolute ? led : posix.join(posix.dirname(path ?? ''), led).replace(/^(\.\.\/)+/, '');
  return answersOfMarks('labelme', [{ ...namesOfSidecar(path ?? file, stated), marks, tags, canvas }]);
}

function markOf({ label, shape_type: kind, points, difficult }: Shape, isPart = false): Mark {
  if (NO_CLASSES.includes(label)) return { omitted: 'ignored' };
  if (difficult) return { omitted: 'difficult' };
  const has = (...counts: number[]): boolean => counts.includes(points.length);
  const distance = (a: Point, b: Point): number => Math.hypot(b[0] - a[0], b[1] - a[1]);
  const [first, second, third, fourth] = points;

  if (['point', 'points', 'line', 'linestrip'].includes(kind)) return unbounded(kind, { isPart });
  if ((kind === 'rectangle' && has(2, 4)) || (kind === 'cuboid' && has(8)))
    return { class: label, box: boundsOf(points) };
  if (['polygon', 'oriented_rectangle', 'rotation', 'quadrilateral'].includes(kind) && points.length > 2)
    return boxAround(label, [points.flat()]);
  // Its points are its first and its last pixel.
  if (kind === 'mask' && has(2)) return boxBetween(label, [...first, second[0] + 1, second[1] + 1]);
  if (kind === 'circle' && has(2))
    return ellipseAt(label, first, [distance(first, second), distance(first, second)]);
  if (kind === 'ellipse' && has(4)) {
    // Its points are the corners of its frame.
    const middle: Point = [(first[0] + third[0]) / 2, (first[1] + third[1]) / 2];
    const angle = Math.atan2(second[1] - first[1], second[0] - first[0]);
    return ellipseAt(label, middle, [distance(first, second) / 2, distance(first, fourth) / 2], angle);
  }
  return unknownShape(kind);
}

/** Undefined if it is damaged. */
function maskOfPng(base64: string, { x, y }: Box, image: Size): Mask | undefined {
  try {
    const bytes = Buffer.from(base64, 'base64');
    // Its header says how much it would unpack to.
    if (bytes.readUInt32BE(16) * bytes.readUInt32BE(20) > 4 * image.width * image.height) return undefined;
    const [{ width, height, data }, runs] = [PNG.sync.read(bytes), [0]];
    for (let at = 0; at < data.length; at += 4) {
      if (Number(data[at] > 0) === runs.length % 2) runs.push(0);
      runs[runs.length - 1]++;
    }
    return maskOfCrop(runs, { x: Math.trunc(x), y: Math.trunc(y), width, height }, image);
  } catch {
    return undefined;
  }
}
