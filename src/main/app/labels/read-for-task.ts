// A file's answers as labels of the project's task, or of the one that they show.
import { TASKS, taskOf } from '../../../tasks';
import type { Task } from '../../../tasks/task';
import { UserError } from '../../common/messages/errors';
import { count, firstOf } from '../../common/messages/words';
import { classesOf, type Label } from '../../domain/labels/label';
import { choicesAmong, type ReadingChoices } from '../../domain/labels/reading';
import { NOTHING_HERE, type TaskName } from '../../domain/labels/task';
import {
  isBlank,
  leftOutOf,
  NOTHING,
  type Answer,
  type Answers,
  type Hints,
} from '../../formats/answers/answers';
import { readAnswers } from '../../formats/answers/read-answers';
import type { Database } from '../../store/database';
import { ClassBook } from './class-book';
import { isTaskOpen } from './project-task';

export type ProjectHints = Hints & { task?: Task };
export type TaskAnswers = Answers & { task: TaskName };

/** The project's classes tell a reader which column or level of folders has them. */
export function hintsFor(db: Database, choices: ReadingChoices = {}): ProjectHints {
  const classes = new ClassBook(db).list().flatMap(({ name, aliases }) => [name, ...aliases]);
  return { ...choicesAmong(choices), classes, task: isTaskOpen(db) ? undefined : taskOf(db) };
}

export async function readForTask(
  file: string,
  given: ProjectHints,
  images?: string[],
): Promise<TaskAnswers> {
  const read = await readAnswers(file, given, images);
  const [usual, ...others] = Object.values(TASKS);
  const task = given.task ?? others.findLast(({ formats }) => formats.isShownBy?.(read)) ?? usual;
  // Where there was a mark for "nothing here", having none does not say it.
  const hasMarks = read.listsAll === 'marks' && !given.classes?.includes(NOTHING_HERE);
  const hints = { ...given, unmarkedEmpty: given.unmarkedEmpty && !hasMarks };
  const entries = read.answers.map((answer) =>
    isWholeFor(task, answer) ? { ...answer, unread: undefined } : answer,
  );
  const labels = entries.map((answer) => (answer.unread ? undefined : task.formats.labelIn(answer, hints)));
  const answers = entries.map((answer, place) => {
    const unread = labels[place] && task.formats.unreadIn?.(labels[place]);
    return narrowed(unread ? { ...answer, unread } : answer, labels[place], task);
  });

  const marked = labels.findIndex((label) => label && classesOf(label).length > 0);
  if (answers.some(({ unread }) => unread) && !answers.some(({ label, isSkip }) => label ?? isSkip))
    throw new UserError(`No label of ${file} can be read.${firstOf(leftOutOf(answers))}`);
  if (marked >= 0 && !answers.some(({ label }) => label && classesOf(label).length > 0))
    throw new UserError(
      labels[marked]?.objects.length
        ? `${file} has boxes, and this project's labels are ${task.name}. Start another project for boxes.`
        : `${file} has no ${task.name}, and this project's labels are ${task.name}. Give YOLO, COCO or VOC files, or a labeling tool's ${task.name}.`,
    );
  const bare = hasMarks && task.narrow(NOTHING).length > 0 ? answers.filter(isBlank).length : 0;
  const advice = `It has ${count(bare, 'image')} with no mark, which count as not done. An empty one needs the mark "${NOTHING_HERE}".`;
  return {
    ...read,
    answers,
    task: task.name,
    warnings: (read.warnings ?? []).concat(bare > 0 ? advice : []),
  };
}

function isWholeFor(task: Task, { label, areTagsWhole }: Answer): boolean {
  return Boolean(areTagsWhole && label?.tags.length && task.narrow({ ...label, objects: [] }).length);
}

/** Objects that the task has no use for are not to be laid on the image. */
function narrowed(answer: Answer, label: Label | undefined, task: Task): Answer {
  if (answer.unread) return { ...answer, label: undefined, canvas: undefined, isSkip: undefined };
  // One object shows whether the task takes any.
  const votes = label ? task.narrow({ ...label, objects: label.objects.slice(0, 1) }) : [];
  if (!label || (votes.length > 0 && !answer.canvas) || votes.some(({ objects }) => objects.length > 0))
    return label === answer.label ? answer : { ...answer, label };
  return { ...answer, canvas: undefined, label: votes.length > 0 ? { ...label, objects: [] } : undefined };
}
