import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { classesOf } from '../../domain/labels/label';
import type { AnswerChoices } from '../../domain/labels/reading';
import { addAct } from '../../store/acts';
import { addClassEdit, setDigit, type ClassChange } from '../../store/classes';
import type { Database } from '../../store/database';
import { statedValues } from '../../store/statements';
import { ClassBook } from './class-book';
import { loosely } from './spellings';

/** To the name of another class, it merges the two. To null, it makes skips of its answers. */
export function renameClass(book: ClassBook, { from, to }: { from: string; to: string | null }): void {
  const names = book.list().map(({ name }) => name);
  const isVoted = statedValues(book.db).some((value) => classesOf(book.named(value)).includes(from));
  if (!names.includes(from) && !isVoted) throw noSuchClass(from, names);
  if (to === null || (book.meaningOfName(from) !== 'class' && isSkipWord(book, to)))
    return takeForSkip(book, from);
  if (from === to && book.meaningOfName(from) !== 'class')
    return editClass(book, to, `Add the class ${to}`, { description: '' });
  if (from === to) throw new UserError(`"${from}" has that name already.`);
  const target = names.includes(to)
    ? to
    : names.find((name) => name !== from && loosely(name) === loosely(to) && loosely(from) !== loosely(to));
  const summary = target ? `Merge ${from} into ${target}` : `Rename ${from} to ${to}`;
  // A class that once had the new name must not bring its digit back.
  if (!target) for (const id of book.idsOf(to)) setDigit(book.db, id, null);
  editClass(book, from, summary, { name: target ?? to });
}

/** It gives up its name, so that a class that is added under that later does not get its labels. */
export function deleteClass(book: ClassBook, { name }: { name: string }): void {
  const names = book.list().map((known) => known.name);
  if (!names.includes(name)) throw noSuchClass(name, names);
  editClass(book, name, `Delete the class ${name}`, { name: `${name} (deleted)`, isSkip: true });
}

function noSuchClass(name: string, names: string[]): UserError {
  return new UserError(
    `There is no class "${name}". ${names.length > 0 ? `The classes are ${someOf(names, 10)}.` : 'Add labels first.'}`,
  );
}

/** Adds the class, letter for letter, if it is new. */
export function describeClass(
  book: ClassBook,
  { name, description }: { name: string; description?: string },
): void {
  const known = book.list().find((entry) => entry.name === name);
  if (known && description === undefined) throw new UserError(`There is a class "${name}" already.`);
  book.idFor(name, { isExact: true });
  editClass(book, name, `${known ? 'Describe' : 'Add'} the class ${name}`, {
    description: description ?? '',
  });
}

/** From now on these spellings mean these classes, or skips. Each is an edit of its own, so it outlasts the file that prompted it. */
export function mapSpellings(db: Database, pairs: AnswerChoices['map'] = []): void {
  for (const { from, to } of pairs) {
    const book = new ClassBook(db);
    const nameFor = (spelled: string, isExact = false): string =>
      book.nameOf(book.idFor(spelled, { isFromFile: true, isExact }));
    const target = to === null || isSkipWord(book, to) ? null : nameFor(to);
    const typo = nameFor(from, target !== null && loosely(from) === loosely(target));
    // Its answers are then held back if the edit is undone.
    if (book.adopted.has(typo)) book.doubt(typo);

    if (target === null) takeForSkip(book, typo);
    else if (typo !== target) editClass(book, typo, `Take ${from} for ${target}`, { name: target });
    else if (book.meaningOfName(typo) !== 'class')
      editClass(book, typo, `Add the class ${typo}`, { description: '' });
  }
}

/** Whoever maps a spelling to "skip" means no class, unless there is one of that name. */
function isSkipWord(book: ClassBook, name: string): boolean {
  return loosely(name) === 'skip' && !book.list().some((known) => loosely(known.name) === 'skip');
}

function takeForSkip(book: ClassBook, name: string): void {
  if (book.meaningOfName(name) !== 'skip') editClass(book, name, `Take ${name} for a skip`, { isSkip: true });
}

function editClass(book: ClassBook, name: string, summary: string, change: ClassChange): void {
  const act = addAct(book.db, 'edit', summary);
  for (const classId of book.idsOf(name)) addClassEdit(book.db, act, classId, change);
}
