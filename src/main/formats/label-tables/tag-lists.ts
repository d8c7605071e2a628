// Several tags in one cell.
import { countBy } from '../../common/collections/count-by';
import { tidyName } from '../../domain/labels/class-name';
import { NOTHING_HERE } from '../../domain/labels/task';
import type { Message } from '../../domain/values/message';

const SEPARATORS = /[;|,]/;
/** As JSON or Python writes one, or NumPy, which has no commas. */
const BRACKETED = /^[[({]\s*((["']).*\2)?,?\s*[\])}]$/s;
const NUMBERS = /^\[\s*\d[\d\s,]*\]$/;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))/g;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const NOTHING = new RegExp(`^(${NOTHING_HERE}|nothing|none)$`, 'i');

/** How the cells of one column are read. */
export interface CellParser {
  tagsIn: (cell: string) => string[];
  hasLists?: boolean;
  warning?: Message;
}

/** Each cell is one name. `cells` are the column's, each once. */
export function wholeCells(cells: string[], known: string[]): CellParser {
  const fresh = cells.filter((cell) => !known.includes(cell));
  const hasLists = areLists(fresh);
  const odd = fresh.find((cell) => looksLikeList(cell) || (hasLists && tagsInCell(cell, []).length > 1));
  return {
    tagsIn: (cell) => [cell],
    warning: odd && {
      text: `"${odd}" was taken for one class. If it is a list of tags, use a project whose task is tags.`,
      remedy: 'chooseTask',
    },
  };
}

export function listCells(cells: string[], known: string[]): CellParser {
  // Kaggle's sets have spaces between their tags, which are then far fewer than the cells that they make.
  const isSpaced =
    !cells.some((cell) => SEPARATORS.test(cell)) &&
    new Set(cells.flatMap((cell) => cell.split(' '))).size < cells.length;
  return { tagsIn: (cell) => tagsInCell(cell, known, isSpaced), hasLists: true };
}

export function meansNothing(name: string, known: string[] = []): boolean {
  return NOTHING.test(name.trim()) && !known.includes(name);
}

/** Whether a name would not be read as itself in a list. */
export function needsQuoting(name: string): boolean {
  return SEPARATORS.test(name) || BRACKETED.test(name) || NUMBERS.test(name) || NOTHING.test(name);
}

/** An empty list gives the tag that means none. A known class is never cut up. */
export function tagsInCell(cell: string, known: string[], isSpaced = false): string[] {
  if (known.includes(cell)) return [cell];
  if (NUMBERS.test(cell)) return cell.match(/\d+/g) ?? [];
  if (BRACKETED.test(cell)) {
    const quoted = [...cell.matchAll(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g)];
    return quoted.length > 0
      ? quoted.flatMap(([, double, single]) => unescaped(double ?? single) || [])
      : [NOTHING_HERE];
  }
  const separator =
    [';', '|', ','].find((sign) => cell.includes(sign)) ?? (isSpaced && !meansNothing(cell) ? ' ' : ';');
  return cell.split(separator).flatMap((tag) => tag.trim() || []);
}

/** As JSON and Python escape a text. */
function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, sign: string = '') => {
    const code = byte ?? unit ?? point;
    return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[sign] ?? sign);
  });
}

/**
 * Whether a column's cells are surely lists, and no names with a sign in them. In a list, the last part also occurs in
 * other cells, which it never does in a path of a taxonomy. A comma is so common in names that it needs lists of several lengths too.
 */
export function areLists(cells: string[]): boolean {
  // Where some cells have a stronger sign, a comma is no evidence.
  const hasSigns = cells.some(looksLikeList);
  const lists = cells.map((cell) => (hasSigns && !looksLikeList(cell) ? [cell] : tagsInCell(cell, [])));
  const uses = countBy(
    lists.flatMap((tags) => [...new Set(tags)]),
    tidyName,
  );
  const long = lists.filter(({ length }) => length > 1);
  if (long.length > 0 && cells.every((cell) => BRACKETED.test(cell) || NUMBERS.test(cell))) return true;
  const recurring = long.filter((tags) => (uses.get(tidyName(tags[tags.length - 1])) ?? 0) > 1);
  const isMarked = hasSigns || new Set(lists.map(({ length }) => length)).size > 1;
  return isMarked && recurring.length > 0 && 2 * recurring.length >= long.length;
}

function looksLikeList(cell: string): boolean {
  return /[^;|]\s*[;|]\s*[^;|]/.test(cell);
}
