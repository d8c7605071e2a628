import { UserError } from '../../common/errors';
import { someOf } from '../../common/words';
import type { Approval, LabelClass, Outcome } from '../../domain/label';
import { addAct } from '../../store/acts';
import { addClassEdit, takeDigit } from '../../store/classes';
import type { Database } from '../../store/database';
import type { Project } from '../../store/project';
import { statedValues } from '../../store/statements';
import { amend } from './amend';
import { ClassBook, loosely } from './class-book';

export function listClasses({ db }: Project): LabelClass[] {
  return db.transaction(() => new ClassBook(db).list())();
}

/** To the name of another class, it merges the two. */
export function renameClass(
  { db }: Project,
  { from, to, ...approval }: Approval & { from: string; to: string },
): Outcome {
  return amend(db, approval, () => {
    const book = new ClassBook(db);
    const names = book.list().map(({ name }) => name);
    const isVoted = statedValues(db).some((value) => book.classesOf(book.shown(value)).includes(from));
    if (!names.includes(from) && !isVoted)
      throw new UserError(
        `There is no class "${from}". ${names.length > 0 ? `The classes are ${someOf(names, 10)}.` : 'Add labels first.'}`,
      );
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
): Outcome {
  return amend(db, approval, () => {
    const book = new ClassBook(db);
    const known = book.list().find((entry) => entry.name === name);
    if (known && description === undefined) throw new UserError(`There is a class "${name}" already.`);
    book.idFor(name, { isExact: true });
    const act = addAct(db, 'edit', `${known ? 'Describe' : 'Add'} the class ${name}`);
    for (const classId of book.idsOf(name))
      addClassEdit(db, { act, classId, name: null, description: description ?? '' });
  }).outcome;
}

/** From now on these spellings mean these classes. It is an edit of its own, so it outlasts the delivery that prompted it. */
export function mapSpellings(db: Database, pairs: { from: string; to: string }[]): void {
  for (const { from, to } of pairs) {
    const book = new ClassBook(db);
    const target = book.nameOf(book.idFor(to, { isFromFile: true }));
    const typo = book.nameOf(
      book.idFor(from, { isFromFile: true, isExact: loosely(from) === loosely(target) }),
    );
    if (typo !== target)
      giveName(db, addAct(db, 'edit', `Take ${from} for ${target}`), book.idsOf(typo), target);
  }
}

function giveName(db: Database, act: number, classIds: number[], name: string): void {
  for (const classId of classIds) addClassEdit(db, { act, classId, name, description: null });
}
