import type { Database } from 'better-sqlite3';
import { choicesAmong, type ReadingChoices } from '../../domain/reading';
import type { Hints } from '../../formats/answers';
import { ClassBook } from './class-book';

/** The project's classes tell a reader which column or level of folders has them. */
export function hintsFor(db: Database, choices: ReadingChoices = {}): Hints {
  const classes = new ClassBook(db).list().flatMap(({ name, aliases }) => [name, ...aliases]);
  return { ...choicesAmong(choices), classes };
}
