// VIA 3: its saved projects and its CSV. Each record is about a file, or a moment or a stretch of a clip.
import { groups, sort } from 'd3-array';
import { z } from 'zod';
import { UserError } from '../../common/messages/errors';
import { framePath } from '../../domain/items/frame';
import { boundsOf, pointsOf, type Point } from '../../domain/labels/box';
import { unbounded, unknownShape, type Mark } from '../boxes/marks';
import { boxAround, boxAt, ellipseAt } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';
import { jsonCell } from '../label-tables/choices';
import { parseSheet } from '../tables/grid';
import { filledAttributes, type Attributes, type ViaFile } from './via-file';

const Id = z.coerce.string();
const Definitions = z.record(
  z.string(),
  z.object({
    aname: z.string(),
    type: z.coerce.number(),
    options: z.record(z.string(), z.string()).catch({}),
  }),
);
/** `z` has its times, `xy` its shape's kind and then its numbers, and `av` its attributes' values. */
const Said = z.object({ z: z.array(z.number()), xy: z.array(z.number()), av: z.record(z.string(), Id) });
const Project = z.object({
  attribute: Definitions,
  file: z.record(z.string(), z.object({ fname: z.string() })),
  view: z.record(z.string(), z.object({ fid_list: z.array(Id) })),
  metadata: z.record(z.string(), Said.extend({ vid: Id })),
});
type Said = z.infer<typeof Said> & { files: string[] };
type Definitions = z.infer<typeof Definitions>;

const TYPES = { text: 1, checkbox: 2 };
const CSV_HEADER =
  /^"?# CSV_HEADER = metadata_id,file_list,flags,temporal_coordinates,spatial_coordinates,metadata.*$/m;
/** In seconds. VIA shows the regions whose times are this near as of one frame. */
const SAME_MOMENT = 0.02;

export function via3Files(document: ParsedDocument): ViaFile[] | undefined {
  const { definitions = {}, records } = (document.json ? ofProject(document.json[0]) : ofCsv(document)) ?? {};
  if (!records) return undefined;
  let moment = { file: '', time: NaN };
  function nameOf({ files, z: [time, end] }: Said): string {
    // A pair of images, or a stretch of a clip, has a name that no item has, and is reported by it.
    const file = files.join(' and ');
    if (time === undefined) return file;
    if (end !== undefined) return `${file} from ${time} s to ${end} s`;
    if (moment.file !== file || time - moment.time > SAME_MOMENT) moment = { file, time };
    return framePath({ clip: file, time: 1000 * moment.time });
  }
  const inOrder = sort(
    records,
    ({ files }) => files[0],
    ({ z: [time = 0] }) => time,
  );
  return groups(inOrder, nameOf).map(([name, own]) => ({
    name,
    attributes: new Map(
      own.flatMap(({ xy, av }) => (xy.length === 0 ? [...attributesOf(av, definitions)] : [])),
    ),
    regions: own.flatMap(({ xy, av }) =>
      xy.length > 0 ? { shape: markOf(xy), attributes: attributesOf(av, definitions) } : [],
    ),
  }));
}

function ofProject(json: unknown): { definitions: Definitions; records: Said[] } | undefined {
  const { data } = Project.safeParse(json);
  if (!data) return undefined;
  const filesOf = (view: string): string[] =>
    data.view[view]?.fid_list.map((id) => data.file[id]?.fname ?? id) ?? [view];
  const records = Object.values(data.metadata).map((said) => ({ ...said, files: filesOf(said.vid) }));
  return { definitions: data.attribute, records };
}

function ofCsv({ name, text }: ParsedDocument): { definitions?: Definitions; records: Said[] } | undefined {
  const header = /^"?#/.test(text) ? CSV_HEADER.exec(text) : null;
  if (!header) return undefined;
  const rows = parseSheet({ name, text: text.slice(header.index + header[0].length) }, ',');
  const records = rows
    .filter((row) => row.some(Boolean))
    .map(([id, files, , ...cells]) => {
      const [times, xy, av] = cells.map((cell) => jsonCell(cell));
      const { data } = Said.safeParse({ z: times, xy, av });
      if (!data)
        throw new UserError(`The row "${id}" of ${name} is not as VIA writes it. Give its saved project.`);
      return { ...data, files: z.array(z.string()).safeParse(jsonCell(files)).data ?? [files] };
    });
  const [, defined] = /^# ATTRIBUTE = (\{.*\})/m.exec(text.slice(0, header.index)) ?? [];
  return { definitions: Definitions.safeParse(jsonCell(defined)).data, records };
}

function attributesOf(values: Said['av'], definitions: Definitions): Attributes {
  return filledAttributes(
    Object.entries(values).map(([id, value]) => {
      const { aname, type, options } = definitions[id] ?? { aname: id, type: TYPES.text, options: {} };
      const chosen = type === TYPES.checkbox ? value.split(',') : [value];
      return [aname, type === TYPES.text ? chosen : chosen.map((option) => options[option] ?? option)];
    }),
  );
}

function markOf([kind, ...values]: number[]): Mark {
  const [x, y, across, down] = values;
  switch (kind) {
    case 1:
      return unbounded('point');
    case 2:
      return boxAt('', values);
    case 3:
      return ellipseAt('', [x, y], [across, across]);
    case 4:
      return ellipseAt('', [x, y], [across, down]);
    case 5:
      return unbounded('line');
    case 6:
      return unbounded('polyline');
    case 7:
      return boxAround('', [values]);
    case 8:
      return { class: '', box: boundsOf(pointsOf(values)) };
    case 9:
      return values.length === 6 ? circleThrough(pointsOf(values)) : unknownShape('extreme circle');
    default:
      return unknownShape(`number ${kind}`);
  }
}

function circleThrough([[x, y], ...others]: Point[]): Mark {
  const [[ax, ay], [bx, by]] = others.map(([ownX, ownY]) => [ownX - x, ownY - y]);
  const [a, b, divisor] = [ax ** 2 + ay ** 2, bx ** 2 + by ** 2, 2 * (ax * by - ay * bx)];
  const [across, down] = [(by * a - ay * b) / divisor, (ax * b - bx * a) / divisor];
  const radius = Math.hypot(across, down);
  return ellipseAt('', [x + across, y + down], [radius, radius]);
}
