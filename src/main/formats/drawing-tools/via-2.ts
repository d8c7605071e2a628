// VIA 1 and 2: their exports as JSON and CSV, and their saved projects.
import { groups } from 'd3-array';
import { z } from 'zod';
import { unbounded, unknownShape, type Mark } from '../boxes/marks';
import { boxAround, boxAt, ellipseAt } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';
import { jsonCell } from '../label-tables/choices';
import { gridsIn } from '../tables/grid';
import { filledAttributes, type Attributes, type ViaFile } from './via-file';

const Fields = z.record(z.string(), z.unknown()).catch({});
const Region = z.object({ shape_attributes: Fields, region_attributes: Fields }).nullable();
const Entry = z.object({
  filename: z.string(),
  // Version 1 numbers them in an object.
  regions: z.array(Region).or(z.record(z.string(), Region).transform(Object.values<z.infer<typeof Region>>)),
  file_attributes: z.record(z.string(), z.unknown()),
});
const Entries = z
  .record(z.string(), Entry)
  .transform(Object.values<z.infer<typeof Entry>>)
  .or(z.array(Entry));
const Options = z
  .record(z.string(), z.object({ options: z.record(z.string(), z.string()).catch({}) }))
  .catch({});
const Project = z.object({
  _via_img_metadata: Entries,
  _via_attributes: z.object({ region: Options, file: Options }).optional(),
});
const Numbers = z.array(z.number()).catch([]);
const SHAPE_HEADING = 'region_shape_attributes';

export function via2Files(document: ParsedDocument): ViaFile[] | undefined {
  const [json] = document.json ?? [];
  const { data: project } = Project.safeParse(json);
  const entries = project?._via_img_metadata ?? (json ? entriesOfJson(json) : entriesOfCsv(document));
  return entries?.map(({ filename, regions, file_attributes }) => ({
    name: filename,
    attributes: attributesOf(file_attributes, project?._via_attributes?.file),
    regions: regions.flatMap((region) =>
      region
        ? {
            shape: markOf(region.shape_attributes),
            attributes: attributesOf(region.region_attributes, project?._via_attributes?.region),
          }
        : [],
    ),
  }));
}

function entriesOfJson(json: object): z.infer<typeof Entries> | undefined {
  // Another format's file is told by its first entry, however many it has.
  const first: unknown = Array.isArray(json) ? json[0] : Reflect.get(json, Object.keys(json)[0]);
  return Entry.safeParse(first).success ? Entries.safeParse(json).data : undefined;
}

function entriesOfCsv(document: ParsedDocument): z.infer<typeof Entries> | undefined {
  if (document.xml || !(document.worksheets ?? document.text.slice(0, 1000).includes(SHAPE_HEADING)))
    return undefined;
  const [grid] = gridsIn(document, (row) => row.includes(SHAPE_HEADING));
  if (!grid) return undefined;
  const cellOf = (row: string[], heading: string): string =>
    row[grid.headings.findIndex((own) => own.replace('#', '') === heading)] ?? '';
  const fieldsOf = (row: string[], heading: string) => Fields.parse(jsonCell(cellOf(row, heading)));
  return groups(grid.rows, (row) => cellOf(row, 'filename')).map(([filename, rows]) => ({
    filename,
    file_attributes: fieldsOf(rows[0], 'file_attributes'),
    // An image with no region has one row all the same.
    regions: rows
      .filter((row) => !['', '{}'].includes(cellOf(row, SHAPE_HEADING)))
      .map((row) => ({
        shape_attributes: fieldsOf(row, SHAPE_HEADING),
        region_attributes: fieldsOf(row, 'region_attributes'),
      })),
  }));
}

/** A value is an option's id, which is its name unless it is only a number. */
function attributesOf(fields: Record<string, unknown>, options: z.infer<typeof Options> = {}): Attributes {
  return filledAttributes(
    Object.entries(fields).map(([name, value]) => {
      const ids =
        value instanceof Object
          ? Object.entries(value).flatMap(([id, isChecked]) =>
              Array.isArray(value) ? String(isChecked) : isChecked ? id : [],
            )
          : [z.coerce.string().parse(value ?? '')];
      const described = Object.hasOwn(options, name) ? options[name].options : {};
      return [name, ids.map((id) => (/^\d+$/.test(id) && described[id]) || id)];
    }),
  );
}

function markOf(shape: Record<string, unknown>): Mark {
  const kind = z.string().catch('unnamed').parse(shape.name);
  const values = (...names: string[]): number[] => names.map((name) => Number(shape[name] ?? NaN));
  const [x, y, radius, across, down] = values('cx', 'cy', 'r', 'rx', 'ry');
  switch (kind) {
    case 'rect':
      return boxAt('', values('x', 'y', 'width', 'height'));
    case 'circle':
      return ellipseAt('', [x, y], [radius, radius]);
    case 'ellipse':
      return ellipseAt('', [x, y], [across, down], Number(shape.theta ?? 0));
    case 'polygon': {
      const [xs, ys] = [Numbers.parse(shape.all_points_x), Numbers.parse(shape.all_points_y)];
      return boxAround('', [xs.flatMap((own, place) => [own, ys[place]])]);
    }
    case 'polyline':
    case 'point':
      return unbounded(kind);
    default:
      return unknownShape(kind);
  }
}
