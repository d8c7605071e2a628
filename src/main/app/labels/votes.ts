import type { Label } from '../../domain/labels/label';
import { groups } from 'd3-array';
import type { Task } from '../../../tasks/task';
import type { Item } from '../../domain/items/item';
import { givesLabel, type Answer } from '../../formats/answers/answers';
import { placeDrawing, type Misfit } from '../../formats/boxes/place';

/** What an entry of a file votes for on its image. It has no votes if it is a skip. */
export function votesOf(
  answer: Answer,
  image: Pick<Item, 'width' | 'height'>,
  task: Task,
): { labels: Label[]; misfits: Misfit[] } | { reason: string } {
  if (!givesLabel(answer)) return { labels: [], misfits: [] };
  const placed = answer.drawing ? placeDrawing(answer.drawing, image) : { objects: [], misfits: [] };
  return 'reason' in placed
    ? placed
    : { labels: task.narrow({ tags: answer.classes, objects: placed.objects }), misfits: placed.misfits };
}

/** Under a task that has a row for each part of a label, one person's rows about an image become one. */
export function withRowsUnited<Entry extends Answer & { itemId: number }>(
  entries: Entry[],
  task: Task,
): Entry[] {
  if (!task.unitesRows) return entries;
  return groups(entries, ({ itemId, annotator, isRejected }) =>
    [itemId, annotator, isRejected].join('\n'),
  ).map(([, own]) => ({
    ...(own.find(givesLabel) ?? own[0]),
    classes: own.flatMap(({ classes }) => classes),
  }));
}
