import { sum, greatest } from 'd3-array';
import type { Work } from '../../../common/control/work';
import { describeNamesakes } from '../../../common/files/match-names';
import type { Attribute } from '../../../domain/attributes/attribute';
import type { Item, Skipped } from '../../../domain/items/item';
import type { Grid } from '../../../formats/tables/grid';
import { readMetadataGrids, namingsOf, isFileName } from '../../../formats/tables/metadata-table';
import { cellTyper, type TypedCells } from '../../../formats/tables/typed-cells';
import { textAttribute, numericAttribute } from '../../../sources/attributes/columns';
import { poolFirstMatcher } from '../../../sources/identify';
import { presentInPool, itemNamer, idSpan } from '../../../store/items';
import { UNUSED_KEPT } from '../../../store/label-sources';
import type { JoinedTable } from '../../../store/metadata';
import type { Project } from '../../../store/project';

const ROWS_TRIED = 200;

/** A column's, by item id. */
interface Cells {
  values: Map<number, string>;
  disputed: Set<number>;
  /** By the first sheet that has it. */
  typer: ReturnType<typeof cellTyper>;
}

/** Reads a table only to find its faults. */
export async function checkTable(location: string): Promise<void> {
  await readMetadataGrids(location);
}

/** Finds the items that each row names. A clip's row is for all its frames. What is in doubt is reported, never guessed. */
export async function joinTable(
  { db }: Project,
  { location }: { location: string },
  work: Work,
): Promise<Omit<JoinedTable, 'file' | 'inputs'>> {
  work.stage('Joining the metadata');
  const pool = presentInPool(db);
  const cells = new Map<string, Cells>();
  const [joined, joinedBy, unused] = [new Set<number>(), new Set<string>(), [] as Skipped[]];
  const { sheets, warnings } = await readMetadataGrids(location);
  const match = poolFirstMatcher(db, pool, () =>
    sheets.flatMap((sheet) =>
      namingsOf(sheet).flatMap((naming) => sheet.rows.map((row) => nameIn(row, naming))),
    ),
  );
  for (const sheet of sheets) {
    const typer = cellTyper(sheet);
    const naming = bestNaming(sheet, match);
    for (const place of naming) joinedBy.add(sheet.headings[place]);
    const columns = sheet.headings.flatMap((heading, place) => {
      if (!heading || naming.includes(place)) return [];
      const own: Cells = cells.get(heading) ?? { values: new Map(), disputed: new Set(), typer };
      cells.set(heading, own);
      return { heading, place, ...own };
    });
    for (const row of sheet.rows) {
      const name = nameIn(row, naming);
      const files = match(name);
      if (files.length === 0) unused.push({ path: name, reason: 'No readable image has this name.' });
      else if (files.length > 1)
        unused.push({
          path: name,
          reason: `It could be any of ${describeNamesakes(files.map(([item]) => item))}. Give its folder too.`,
        });
      else {
        for (const { id } of files[0]) joined.add(id);
        const clash = files[0].flatMap(({ id }) => takeRow(id, row, columns)).at(0);
        if (clash)
          unused.push({ path: name, reason: `An earlier row gives it another ${clash}, and stands.` });
      }
    }
  }

  const span = idSpan(db);
  const columns = [...cells].flatMap(([name, { values, disputed, typer }]) => {
    if (values.size === 0) return [];
    const { typed, doubt } = typer(name, [...values.values()]);
    if (doubt) warnings.push(`Column "${name}" ${doubt}`);
    return { ...attributeOf(name, span, values, typed), disputed: [...disputed] };
  });
  const without = pool.filter(({ id }) => !joined.has(id));
  return {
    columns,
    report: {
      location,
      joinedBy: [...joinedBy],
      columns: columns.map(({ name }) => name),
      images: joined.size,
      unused: unused.slice(0, UNUSED_KEPT),
      unusedCount: unused.length,
      ...(warnings.length > 0 && { warnings }),
      without: { count: without.length, first: without.length > 0 ? itemNamer(db)(without[0]) : null },
    },
  };
}

/** Gives an item a row's values, unless an earlier row gave it others. Returns the headings under which it did. */
function takeRow(
  id: number,
  row: string[],
  columns: (Cells & { heading: string; place: number })[],
): string[] {
  const filled = columns.filter(({ place }) => row[place]);
  const clashes = filled.filter(({ place, values }) => (values.get(id) ?? row[place]) !== row[place]);
  for (const { disputed } of clashes) disputed.add(id);
  if (clashes.length === 0) for (const { place, values } of filled) values.set(id, row[place]);
  return clashes.map(({ heading }) => heading);
}

function nameIn(row: string[], naming: number[]): string {
  return naming.flatMap((place) => row[place] || []).join('/');
}

/** The one under which most rows name a file of their own. A whole name counts for more, since a row's number may be a file's stem. */
function bestNaming(sheet: Grid, match: (name: string) => Item[][]): number[] {
  const step = Math.ceil(sheet.rows.length / ROWS_TRIED);
  const tried = sheet.rows.filter((_, place) => place % step === 0);
  function worthOf(naming: number[]): number {
    const named = tried.flatMap((row) => {
      const name = nameIn(row, naming);
      const files = match(name);
      return files.length === 1 ? [[files[0][0].id, isFileName(name) ? ROWS_TRIED : 1] as const] : [];
    });
    return sum(new Map(named).values());
  }
  return greatest(namingsOf(sheet), worthOf) ?? [];
}

function attributeOf(
  name: string,
  span: number,
  cells: Map<number, string>,
  typed: TypedCells['typed'],
): Attribute {
  if (!typed)
    return textAttribute(
      name,
      span,
      [...cells].map(([id, cell]) => [id, cell.normalize('NFC')]),
    );
  return numericAttribute(
    name,
    typed.kind,
    span,
    [...cells].map(([id, cell]) => [id, typed.values.get(cell) ?? NaN]),
  );
}
