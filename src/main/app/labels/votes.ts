import type { Label } from '../../domain/labels/label';
import { groups } from 'd3-array';
import type { Task } from '../../../tasks/task';
import type { Item } from '../../domain/items/item';
import { tagsOf, type Answer } from '../../formats/answers/answers';
import { placeDrawing, type Misfit } from '../../formats/boxes/place';

/** What an entry of a file votes for on its image. It has no votes if it is a skip. */
export function votesOf(
  { label, canvas }: Answer,
  image: Pick<Item, 'width' | 'height'>,
  task: Task,
): { labels: Label[]; misfits: Misfit[] } | { reason: string } {
  if (!label) return { labels: [], misfits: [] };
  const placed = canvas
    ? placeDrawing({ objects: label.objects, canvas }, image)
    : { objects: [], misfits: [] };
  return 'reason' in placed
    ? placed
    : { labels: task.narrow({ ...label, objects: placed.objects }), misfits: placed.misfits };
}

/** Under a task that has a row for each part of a label, one person's rows about an image become one. */
export function withRowsUnited<Entry extends Answer & { itemId: number }>(
  entries: Entry[],
  task: Task,
): Entry[] {
  if (!task.unitesRows) return entries;
  return groups(entries, ({ itemId, annotator }) => `${itemId}\n${annotator}`).map(([, own]) => {
    const first = own.find(({ label }) => label) ?? own[0];
    return { ...first, label: first.label && { ...first.label, tags: own.flatMap(tagsOf) } };
  });
}
