// A detector names classes by number. So a class has one number for good: that of the project's own labels, if they have one.
import { max, range } from 'd3-array';
import { LIMITS } from '../../common/limits';
import type { DatasetClass } from '../../formats/datasets/dataset';
import { namesInOrder, numberingAmong, type Numbering } from '../../formats/predictions/numbering';
import { classNumbers, type ClassNumber } from '../../store/class-numbers';
import type { Database } from '../../store/database';
import { labelFiles } from '../../store/label-sources';
import { placeToRead } from '../ingest/locate-inputs';
import { ClassBook } from '../labels/class-book';
import { classFinder } from './class-names';

/** The numbers for an export of these classes. One that is new gets the next. */
export async function numberClasses(
  db: Database,
  names: string[],
  format: 'yolo' | 'coco',
): Promise<ClassNumber[]> {
  const [book, saved] = [new ClassBook(db), classNumbers(db)];
  const find = classFinder(book.list());
  const idOf = (spelled: string): number | null => book.idsOf(find(spelled) ?? '').at(0) ?? null;

  const isOpen = saved.length === 0 || (format === 'coco' && saved.every(({ cocoId }) => cocoId === null));
  const given = isOpen
    ? await numberingAmong(labelFiles(db).map(({ location, choices }) => placeToRead(location, choices)))
    : {};
  const start =
    saved.length > 0 ? saved : listedIn(given).map((name) => ({ name, classId: null, cocoId: null }));
  const numbers: ClassNumber[] = start.map((one) => ({ ...one, classId: one.classId ?? idOf(one.name) }));
  const listed = new Set(numbers.map(({ classId }) => classId && book.nameOf(classId)));
  for (const name of names) if (!listed.has(name)) numbers.push({ name, classId: idOf(name), cocoId: null });
  return format === 'coco' ? withCocoIds(numbers, given) : numbers;
}

/** A number that the list skips is its own name. */
function listedIn(given: Numbering): string[] {
  const names = namesInOrder(given)?.names ?? {};
  const last = max(Object.keys(names), Number) ?? -1;
  return range(Math.min(last + 1, LIMITS.classes)).map((number) => names[number] || String(number));
}

function withCocoIds(numbers: ClassNumber[], { coco }: Numbering): ClassNumber[] {
  const given = new Map(coco?.categories.map(({ id, name }) => [name, Number(id)]));
  const taken = new Set<number>();
  const kept = numbers.map(({ name, cocoId }) => {
    const id = cocoId ?? given.get(name) ?? NaN;
    return Number.isSafeInteger(id) && taken.size < taken.add(id).size ? id : undefined;
  });
  let last = max([...taken, ...given.values()]) ?? 0;
  return numbers.map((number, place) => ({ ...number, cocoId: kept[place] ?? ++last }));
}

/** With the names that they have now. One that was merged into another keeps its own, so that no name is there twice. */
export function currentClasses(db: Database, numbers: ClassNumber[]): DatasetClass[] {
  const [book, seen] = [new ClassBook(db), new Set<string>()];
  const now = numbers.map(({ name, classId }) => (classId === null ? name : book.nameOf(classId)));
  const unrenamed = new Set(now.filter((name, place) => name === numbers[place].name));
  return numbers.map(({ name: first, cocoId }, place) => {
    const isMerged = now[place] !== first && (unrenamed.has(now[place]) || seen.has(now[place]));
    seen.add(now[place]);
    return { name: isMerged ? first : now[place], cocoId: cocoId ?? undefined };
  });
}
