import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { classesOf } from '../../domain/labels/label';
import type { AnswerChoices } from '../../domain/labels/reading';
import type { Approval, LabelClass, LabelOutcome } from '../../domain/labels/record';
import { addAct } from '../../store/acts';
import { addClassEdit, takeDigit } from '../../store/classes';
import type { Database } from '../../store/database';
import type { Project } from '../../store/project';
import { statedValues } from '../../store/statements';
import { amend } from './amend';
import { ClassBook } from './class-book';
import { loosely } from './spellings';

export function listClasses({ db }: Project): LabelClass[] {
  return db.transaction(() => new ClassBook(db).list())();
}

/** To the name of another class, it merges the two. To null, it makes skips of its answers. */
export function renameClass(
  { db }: Project,
  { from, to, ...approval }: Approval & { from: string; to: string | null },
): LabelOutcome {
  return amend(db, approval, () => {
    const book = new ClassBook(db);
    const names = book.list().map(({ name }) => name);
    const isVoted = statedValues(db).some((value) => classesOf(book.shown(value)).includes(from));
    if (!names.includes(from) && !isVoted)
      throw new UserError(
        `There is no class "${from}". ${names.length > 0 ? `The classes are ${someOf(names, 10)}.` : 'Add labels first.'}`,
      );
    if (to === null || (book.meaningOfName(from) !== 'class' && isSkipWord(book, to)))
      return takeForSkip(db, book, from);
    if (from === to && book.meaningOfName(from) !== 'class')
      return declare(db, book, `Add the class ${to}`, to);
    if (from === to) throw new UserError(`"${from}" has that name already.`);
    const target = names.includes(to)
      ? to
      : names.find((name) => name !== from && loosely(name) === loosely(to) && loosely(from) !== loosely(to));
    const act = addAct(db, 'edit', target ? `Merge ${from} into ${target}` : `Rename ${from} to ${to}`);
    // A class that once had the new name must not bring its digit back.
    if (!target) for (const id of book.idsOf(to)) takeDigit(db, id);
    giveName(db, act, book.idsOf(from), target ?? to);
  }).outcome;
}

/** Adds the class, letter for letter, if it is new. */
export function describeClass(
  { db }: Project,
  { name, description, ...approval }: Approval & { name: string; description?: string },
): LabelOutcome {
  return amend(db, approval, () => {
    const book = new ClassBook(db);
    const known = book.list().find((entry) => entry.name === name);
    if (known && description === undefined) throw new UserError(`There is a class "${name}" already.`);
    book.idFor(name, { isExact: true });
    declare(db, book, `${known ? 'Describe' : 'Add'} the class ${name}`, name, description);
  }).outcome;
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

    if (target === null) takeForSkip(db, book, typo);
    else if (typo !== target)
      giveName(db, addAct(db, 'edit', `Take ${from} for ${target}`), book.idsOf(typo), target);
    else if (book.meaningOfName(typo) !== 'class') declare(db, book, `Add the class ${typo}`, typo);
  }
}

/** Whoever maps a spelling to "skip" means no class, unless there is one of that name. */
function isSkipWord(book: ClassBook, name: string): boolean {
  return loosely(name) === 'skip' && !book.list().some((known) => loosely(known.name) === 'skip');
}

function takeForSkip(db: Database, book: ClassBook, name: string): void {
  if (book.meaningOfName(name) === 'skip') return;
  const act = addAct(db, 'edit', `Take ${name} for a skip`);
  for (const classId of book.idsOf(name))
    addClassEdit(db, { act, classId, name: null, description: null, isSkip: 1 });
}

function declare(db: Database, book: ClassBook, summary: string, name: string, description = ''): void {
  const act = addAct(db, 'edit', summary);
  for (const classId of book.idsOf(name)) addClassEdit(db, { act, classId, name: null, description });
}

function giveName(db: Database, act: number, classIds: number[], name: string): void {
  for (const classId of classIds) addClassEdit(db, { act, classId, name, description: null });
}
