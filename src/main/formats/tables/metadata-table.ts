import { range } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { plainName } from '../../domain/attributes/attribute';
import { readDocument } from '../files/document';
import { applyReferences } from './degrees';
import { gridsIn, twoColumns, type Grid } from './grid';
import { findColumn, findColumns, FOLDER_HEADINGS, PATH_HEADINGS } from './headings';

const NAME_HEADINGS = [...PATH_HEADINGS, 'video', 'clip', 'source file'];

export async function readMetadataGrids(file: string): Promise<{ sheets: Grid[]; warnings: string[] }> {
  const document = await readDocument(file);
  const isWide = (row: string[]): boolean => row.filter((cell) => cell.trim()).length > 1;
  const headed = gridsIn(document, (row) => isWide(row) && findColumn(row, NAME_HEADINGS) !== undefined);
  // With no heading that is known, only the top row can be told to be the header.
  const grids = headed.length > 0 ? headed : gridsIn(document, (row, place) => place === 0 && isWide(row));
  if (grids.length === 0)
    throw new UserError(`${file} has no header row. It needs a column of file names, and at least one more.`);
  const sheets = grids.map((grid) => {
    const headings = grid.headings.map((heading) => heading.normalize('NFC'));
    const plain = headings.map(plainName);
    const twice = headings.find((heading, place) => heading && plain.indexOf(plain[place]) < place);
    if (twice) throw twoColumns(file, twice);
    applyReferences(grid);
    return { ...grid, headings };
  });
  const others = (document.worksheets?.filter((sheet) => sheet.length > 0).length ?? 1) - grids.length;
  const warnings = [
    others > 0 &&
      `It has ${count(others, 'more sheet')} with no column of file names, which ${others > 1 ? 'are' : 'is'} not used.`,
    ...grids.flatMap(({ headings, rows }) =>
      // A first one is the index that pandas and R write.
      headings.map(
        (heading, column) =>
          !heading &&
          column > 0 &&
          rows.some((row) => row[column]) &&
          `Column ${column + 1} has no heading, so it gives no attribute.`,
      ),
    ),
  ];
  return { sheets, warnings: warnings.filter((warning) => warning !== false) };
}

export function isFileName(cell: string): boolean {
  return /\.\p{L}\w{1,3}(#(t|page)=.*)?$/u.test(cell);
}

/** The ways in which a sheet may name its files, as the columns of a path, the likeliest first. */
export function namingsOf({ headings, rows }: Grid): number[][] {
  const headed = (wanted: string[]): number[] =>
    wanted.flatMap((heading) => findColumns(headings, [heading]));
  const likely = [
    ...headed(NAME_HEADINGS),
    ...range(headings.length).filter((place) => rows.some((row) => isFileName(row[place] ?? ''))),
  ];
  const names = [...new Set(likely.length > 0 ? likely : headings.keys())];
  const folders = headed(FOLDER_HEADINGS);
  return names.flatMap((name) => [
    [name],
    ...folders.flatMap((folder) => (folder === name ? [] : [[folder, name]])),
  ]);
}
