import { groups } from 'd3-array';
import type { Task } from '../../../tasks/task';
import type { Item, Skipped } from '../../domain/items/item';
import type { Label } from '../../domain/labels/label';
import { tagsOf, type Answer } from '../../formats/answers/answers';
import { placeDrawing, type Misfit } from '../../formats/boxes/place';

type Size = Pick<Item, 'width' | 'height'>;

/** What an entry of a file votes for on its image. It has no votes if it is a skip. */
export function votesOf(
  { label, canvas }: Answer,
  image: Size,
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

/**
 * The entries with their votes. Those whose objects do not fit their image are `leftOut`, under their names. An image
 * that has an unread entry has no votes, since the others may be only a part of its label.
 */
export function withVotes<Entry extends Answer & { itemId: number }>(
  entries: Entry[],
  imageOf: (entry: Entry) => Size & { path: string },
  task: Task,
): { voted: (Entry & { labels: Label[] })[]; leftOut: Skipped[]; misfits: [path: string, Misfit][] } {
  const [leftOut, misfits] = [[] as Skipped[], [] as [string, Misfit][]];
  const unread = new Set(entries.flatMap((entry) => (entry.unread ? entry.itemId : [])));
  const whole = entries.filter(({ itemId }) => !unread.has(itemId));
  const voted = (task.unitesRows ? united(whole) : whole).flatMap((entry) => {
    const image = imageOf(entry);
    const votes = votesOf(entry, image, task);
    if ('reason' in votes) leftOut.push({ path: entry.names[0], reason: votes.reason });
    else for (const misfit of votes.misfits) misfits.push([image.path, misfit]);
    return 'reason' in votes ? [] : { ...entry, labels: votes.labels };
  });
  return { voted, leftOut, misfits };
}

/** One person's rows about an image become one. */
function united<Entry extends Answer & { itemId: number }>(entries: Entry[]): Entry[] {
  return groups(entries, ({ itemId, annotator }) => `${itemId}\n${annotator}`).map(([, own]) => {
    const first = own.find(({ label }) => label) ?? own[0];
    return { ...first, label: first.label && { ...first.label, tags: own.flatMap(tagsOf) } };
  });
}
