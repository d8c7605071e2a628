import type { Database } from 'better-sqlite3';
import { choicesAmong, type ReadingChoices } from '../../domain/labels/reading';
import { TASK_TRAITS } from '../../domain/labels/task';
import type { Hints } from '../../formats/answers/answers';
import { taskName } from '../../store/settings';
import { ClassBook } from './class-book';
import { isTaskOpen } from './project-task';

/** The project's classes tell a reader which column or level of folders has them. */
export function hintsFor(db: Database, choices: ReadingChoices = {}): Hints {
  const classes = new ClassBook(db).list().flatMap(({ name, aliases }) => [name, ...aliases]);
  return { ...choicesAmong(choices), classes, task: isTaskOpen(db) ? undefined : TASK_TRAITS[taskName(db)] };
}
