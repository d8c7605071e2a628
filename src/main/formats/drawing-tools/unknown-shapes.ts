// A file that no reader knows may still plainly hold shapes. Taken for a table, it would give other labels than it has.
import { UserError } from '../../common/messages/errors';
import type { Hints } from '../answers/answers';
import { areRegions } from '../boxes/label-studio-regions';
import type { ParsedDocument } from '../files/document';
import type { XmlElement } from '../files/xml';
import { labelGridsIn } from '../label-tables/grids';
import { CLASS_HEADINGS } from '../label-tables/headings';
import { findColumn } from '../tables/headings';

/** Each with names that only its files have together. */
const TOOLS = {
  Labelbox: ['data_row', 'projects'],
  Supervisely: ['classTitle'],
  'V7 Darwin': ['item', 'slots'],
  VoTT: ['asset', 'regions'],
  Datumaro: ['items', 'label_id'],
  Scalabel: ['box2d'],
  Cityscapes: ['imgHeight', 'objects'],
  SuperAnnotate: ['instances', 'classId'],
  Encord: ['label_hash'],
  'Google Vertex AI': ['boundingBoxAnnotations'],
  dlib: ['dataset', 'images', 'box'],
};
const SHAPE =
  /^(b?box(es|2d)?|bndbox|bounding_?(box(es)?(annotations)?|poly)|rect(angle)?s?|poly(gons?|lines?|2d)|(key)?points|vertices|segmentation|ellipse|[xy]_?min)$/i;
/** Of each list, and in all. */
const LOOKED_AT = { values: 200, depth: 10 };

export function refuseUnknownShapes(file: ParsedDocument, hints: Hints): void {
  const [{ name, json, xml }, { labelColumn }] = [file, hints];
  const records = json?.flat().slice(0, LOOKED_AT.values) ?? [];
  const [all, nested] = [new Set<string>(), new Set<string>()];
  function visit(value: unknown, depth: number): void {
    if (!(value instanceof Object) || depth > LOOKED_AT.depth) return;
    if (Array.isArray(value)) return value.slice(0, LOOKED_AT.values).forEach((part) => visit(part, depth));
    for (const [key, part] of Object.entries(value).slice(0, LOOKED_AT.values)) {
      all.add(key);
      if (depth > 0 && part !== null) nested.add(key);
      if (depth > 0 || !isOfLabelStudio(part)) visit(part, depth + 1);
    }
  }
  function visitElement({ name: tag, children }: XmlElement, depth: number): void {
    for (const names of [all, nested]) names.add(tag);
    if (depth < LOOKED_AT.depth)
      for (const child of children.slice(0, LOOKED_AT.values)) visitElement(child, depth + 1);
  }
  if (xml) visitElement(xml, 0);
  else if (labelColumn === undefined && !records.some(hasOwnClass)) visit(records, 0);

  const shape = [...nested].find((key) => SHAPE.test(key));
  if (shape === undefined) return;
  const [tool] = Object.entries(TOOLS).find(([, signs]) => signs.every((sign) => all.has(sign))) ?? [];
  if (json && !tool && labelGridsIn(file, hints).at(0)?.boxCells !== undefined) return;
  throw new UserError(
    `${name} has shapes ("${shape}") in ${tool ? `the format of ${tool}` : 'a format'}, which labelpick does not read. Export them as COCO, Pascal VOC or YOLO.`,
  );
}

/** JSON-MIN is read as a table. */
function isOfLabelStudio(value: unknown): boolean {
  return (
    areRegions(value) &&
    value.some((region) => Object.keys(region).some((key) => /^original_width$|labels$/.test(key)))
  );
}

/** It is a row of a table, whatever else it has. */
function hasOwnClass(record: unknown): boolean {
  const plain = Object.entries(record ?? {}).flatMap(([key, value]) => (value instanceof Object ? [] : key));
  return findColumn(plain, CLASS_HEADINGS) !== undefined;
}
