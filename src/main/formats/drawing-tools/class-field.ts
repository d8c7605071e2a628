// Where a tool lets people name their own fields: which of them has the classes.
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import type { TablePreview } from '../../domain/labels/reading';
import type { Answers, Hints } from '../answers/answers';
import { CLASS_HEADINGS } from '../label-tables/headings';
import { findColumn } from '../tables/headings';

/** An image, or a shape on it, with the fields that are filled in. A checkbox may have several values. */
export interface Described {
  name: string;
  fields: Map<string, string[]>;
}

/** What else people call the field with the class, none likelier than another. */
const ALSO_USUAL = /^(ground[ _]truth|name|type|kind|object)s?$/i;
const NAME_COLUMN = '(image)';

export function fieldsOf(records: Described[]): string[] {
  return [...new Set(records.flatMap(({ fields }) => [...fields.keys()]))];
}

function likelyField(records: Described[], { labelColumn, classes }: Hints): string | undefined {
  const [all, known] = [fieldsOf(records), new Set(classes)];
  const headed = (wanted: string[]): string | undefined => all.at(findColumn(all, wanted) ?? all.length);
  const only = (some: string[]): string | undefined => (some.length === 1 ? some[0] : undefined);
  const isFamiliar = (field: string): boolean =>
    records.every(({ fields }) => (fields.get(field) ?? []).every((value) => known.has(value)));
  if (labelColumn !== undefined) return headed([labelColumn]);
  return (
    only(all) ??
    headed(CLASS_HEADINGS) ??
    only(all.filter(isFamiliar)) ??
    only(all.filter((field) => ALSO_USUAL.test(field)))
  );
}

/** Undefined if there is no field at all. */
export function classFieldOf(records: Described[], file: string, hints: Hints): string | undefined {
  const [found, all] = [likelyField(records, hints), fieldsOf(records).map((field) => `"${field}"`)];
  if (found !== undefined || all.length === 0) return found;
  throw new UserError({
    text:
      hints.labelColumn === undefined
        ? `It is not clear which field of ${file} has the classes: ${someOf(all, 8)}. Choose it.`
        : `${file} has no field "${hints.labelColumn}". Choose one of ${someOf(all, 8)}.`,
    remedy: 'chooseLabelColumn',
  });
}

/** The fields as a table's columns, for choosing one. */
export function previewOfFields(records: Described[], hints: Hints, rows: number): TablePreview | null {
  const [found, all] = [likelyField(records, hints), fieldsOf(records)];
  if (all.length < 2) return null;
  return {
    columns: [NAME_COLUMN, ...all],
    rows: records
      .slice(0, rows)
      .map(({ name, fields }) => [name, ...all.map((field) => fields.get(field)?.join('; ') ?? '')]),
    pathColumns: [NAME_COLUMN],
    labelColumns: found === undefined ? [] : [found],
  };
}

export function unusedFields(records: Described[], used: string | undefined): NonNullable<Answers['unused']> {
  const reason = used === undefined ? 'It is not used.' : `The classes were taken from "${used}".`;
  return fieldsOf(records).flatMap((field) => (field === used ? [] : { what: `field "${field}"`, reason }));
}
