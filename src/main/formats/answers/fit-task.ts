// What kind of labels a file has, and whether those are the project's kind.
import { groups } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { NOTHING_HERE, TASK_TRAITS, type TaskName, type TaskTraits } from '../../domain/labels/task';
import { meansNothing } from '../label-tables/tag-lists';
import { givesLabel, isBlank, type Answer, type Answers, type Drawing, type Hints } from './answers';

/** With fewer, images that have several classes are likelier slips than tags. */
const SEVERAL = { images: 5, share: 0.2 };

export type TaskAnswers = Answers & { task: TaskName };

/** Under the project's task, or else the one that they show. What that task has no use for is gone. */
export function fitToTask(read: Answers, file: string, hints: Hints): TaskAnswers {
  const task = hints.task ?? TASK_TRAITS[read.task ?? taskShownBy(read.answers)];
  const hasMarks = read.listsAll === 'marks' && !hints.classes?.includes(NOTHING_HERE);
  const answers = read.answers.map((answer) =>
    fitted(hasMarks ? asMarked(answer) : answer, task, hints.classes),
  );
  const bare = hasMarks && !task.isSingle ? answers.filter(isBlank).length : 0;
  const advice = `It has ${count(bare, 'image')} with no mark, which count as not done. An empty one needs the mark "${NOTHING_HERE}".`;

  const isLost =
    read.answers.some(task.hasBoxes ? givesLabel : hasBoxes) || (read.task === 'boxes' && !task.hasBoxes);
  if (isLost && !answers.some(givesLabel))
    throw new UserError(
      task.hasBoxes
        ? `${file} has no boxes, and this project's labels are boxes. Give YOLO, COCO or VOC files, or a labeling tool's boxes.`
        : `${file} has boxes, and this project's labels are ${task.name}. Start another project for boxes.`,
    );
  return {
    ...read,
    answers,
    task: task.name,
    ...(bare > 0 && { warnings: [...(read.warnings ?? []), advice] }),
  };
}

export function hasBoxes({ drawing }: Answer): boolean {
  return Boolean(drawing?.objects.length);
}

function taskShownBy(answers: Answer[]): TaskName {
  if (answers.some(hasBoxes)) return 'boxes';

  const sizes = groups(answers.filter(givesLabel), ({ names, annotator }) => `${names[0]}\n${annotator}`).map(
    ([, own]) => new Set(own.flatMap(({ classes }) => classes.map((name) => name.toLowerCase()))).size,
  );
  const several = sizes.filter((size) => size > 1).length;
  return several >= Math.max(SEVERAL.images, SEVERAL.share * sizes.length) ? 'tags' : 'classes';
}

function asMarked(answer: Answer): Answer {
  return hasBoxes(answer) || answer.isNothing ? answer : { ...answer, drawing: undefined };
}

function fitted(answer: Answer, task: TaskTraits, known: string[] | undefined): Answer {
  const { drawing, isNothing, ...plain } = answer;
  if (task.isSingle) return plain;
  const classes = plain.classes.filter((name) => !meansNothing(name, known));
  const saysNothing = classes.length === 0 && (isNothing || plain.classes.length > 0);
  if (!task.hasBoxes) return { ...plain, classes, ...(saysNothing && { isNothing: true }) };
  const drawn: Drawing | undefined =
    drawing ?? (saysNothing ? { objects: [], unit: 'shares', frame: 'upright' } : undefined);
  if (!drawn) return { ...plain, classes: [] };
  // Where a tool's format has no tags, a box of that name says it.
  const objects = drawn.objects.filter(
    (object) => object.class !== NOTHING_HERE || known?.includes(NOTHING_HERE),
  );
  const isStated = objects.length === 0 && (saysNothing || drawn.objects.length > 0);
  return { ...plain, classes: [], drawing: { ...drawn, objects }, ...(isStated && { isNothing: true }) };
}
