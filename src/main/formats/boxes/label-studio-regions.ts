// Label Studio's regions, which its exports have as JSON in a cell. They are in percent of the upright image.
import { range } from 'd3-array';
import { z } from 'zod';
import { Box } from '../../domain/labels/box';
import type { Answer } from '../answers/answers';
import { choicesIn, jsonCell, NO_CHOICES } from '../label-tables/choices';
import { maskOfBrush } from '../masks/label-studio-brush';
import type { Grid } from '../tables/grid';
import { CLASSLESS, isObject, unbounded, unknownShape, unreadAmong, type Mark } from './marks';
import type { Drawing, Size } from './place';
import { boxAround, boxAroundMask, ellipseAt, inPixels, radiansOf, rotated, sizeOf } from './shapes';

type Region = Record<string, unknown>;

const Turned = { rotation: z.number().nullish() };
const Place = z.object({ x: z.number(), y: z.number() });
const Rectangle = Box.extend(Turned);
/** Its x and y are the middle, whatever the docs say. */
const Ellipse = Place.extend({ ...Turned, radiusX: z.number(), radiusY: z.number() });
const Polygon = z.object({ points: z.array(z.tuple([z.number(), z.number()])) });
const Brush = z.object({ rle: z.array(z.number()) });
const Names = z.array(z.string());
const Side = z.number().optional().catch(undefined);

const GEOMETRY = ['x', 'y', 'width', 'height', 'radiusX', 'radiusY', 'points', 'rle'];
/** Only the full JSON has the first. */
const SIGNS = ['to_name', 'original_width', 'points', 'rle', 'sequence'];
const CLASSES = /^[a-z]*labels$/;

function isRegion(value: unknown): boolean {
  if (!(value instanceof Object) || Array.isArray(value)) return false;
  if ('x' in value && 'y' in value) return true;
  // A choice about the whole image may come with its size.
  if (choicesIn(value)) return 'points' in value;
  return Object.keys(value).some((key) => SIGNS.includes(key) || /^[a-z]+labels$/.test(key));
}

export function areRegions(value: unknown): value is Region[] {
  return Array.isArray(value) && value.some(isRegion) && value.every((one) => one instanceof Object);
}

export function regionColumnsOf({ headings, rows }: Grid): number[] {
  const isFilled = (cell = ''): boolean => cell !== '' && cell !== NO_CHOICES && cell !== '[]';
  return range(headings.length).filter((column) =>
    areRegions(jsonCell(rows.find((row) => isFilled(row[column]))?.[column])),
  );
}

/** It gives no drawing for a task that nobody has submitted. */
export function regionReader(columns: number[], isSubmitted: (row: string[]) => boolean) {
  return ([row]: string[][]): (Drawing & Pick<Answer, 'unread' | 'areTagsWhole'>) | undefined => {
    const cells = columns.map((column) => ({ text: row[column] ?? '', value: jsonCell(row[column]) }));
    const regions = cells.flatMap(({ value }) => (areRegions(value) ? value : []));
    const isFinished = isSubmitted(row);
    // A spreadsheet cuts a long cell off.
    const isCut = cells.some(({ text, value }) => text.startsWith('[') && value === undefined);
    if (regions.length === 0 && !isFinished && !isCut) return undefined;
    const size = sizeOf(
      Side.parse(regions.at(0)?.original_width),
      Side.parse(regions.at(0)?.original_height),
    );
    const marks = marksOf(regions, size);
    const unread = isCut ? 'The cell with its regions is cut off.' : unreadAmong(marks);
    return {
      objects: marks.filter(isObject),
      canvas: { unit: size ? 'pixels' : 'shares', size, seenAs: 'upright', isFinished },
      ...(unread && { unread, areTagsWhole: true }),
    };
  };
}

function classesOf(region: Region): string[] {
  return Object.keys(region).flatMap((key) => (CLASSES.test(key) && Names.safeParse(region[key]).data) || []);
}

function marksOf(regions: Region[], size: Size | undefined): Mark[] {
  // A region is there once for each control that says something of it, and one of those has its class.
  const geometryOf = (region: Region): string => JSON.stringify(GEOMETRY.map((key) => region[key]));
  const bare = regions.filter((region) => classesOf(region).length === 0);
  const named = new Set(
    bare.length > 0 ? regions.filter((region) => classesOf(region).length > 0).map(geometryOf) : [],
  );
  return regions.flatMap((region) => {
    const classes = classesOf(region);
    if (classes.length > 0) return classes.map((name) => markOf(name, region, size));
    const mark = markOf('', region, size);
    return isObject(mark) ? (named.has(geometryOf(region)) ? [] : CLASSLESS) : mark;
  });
}

function markOf(name: string, region: Region, size: Size | undefined): Mark {
  const scale = size ? { width: size.width / 100, height: size.height / 100 } : { width: 0.01, height: 0.01 };
  const kind =
    z.string().safeParse(region.type).data ??
    Object.keys(region).find((key) => CLASSES.test(key)) ??
    'region';

  const { data: rectangle } = Rectangle.safeParse(region);
  if (rectangle) {
    const object = inPixels({ class: name, box: rectangle }, scale);
    return rotated(object, rectangle.rotation ?? 0, [object.box.x, object.box.y]);
  }
  const { data: polygon } = Polygon.safeParse(region);
  if (polygon) return inPixels(boxAround(name, [polygon.points.flat()]), scale);
  const { data: ellipse } = Ellipse.safeParse(region);
  if (ellipse) {
    const { x, y, radiusX, radiusY, rotation } = ellipse;
    const { width, height } = scale;
    return ellipseAt(
      name,
      [x * width, y * height],
      [radiusX * width, radiusY * height],
      radiansOf(rotation ?? 0),
    );
  }
  const { data: brush } = Brush.safeParse(region);
  const mask = brush && size && maskOfBrush(brush.rle, size);
  if (brush)
    return mask ? boxAroundMask(name, mask) : { unread: 'The mask of its brush is damaged, or has no size.' };
  if ('sequence' in region) return { unread: 'It has boxes on a video, which are read only from JSON.' };
  const isPoint = Place.safeParse(region).success && /^(keypoint|labels|region)/.test(kind);
  return isPoint ? unbounded('keypoint', { isPart: Boolean(region.parentID) }) : unknownShape(kind);
}
