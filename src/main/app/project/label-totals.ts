import { taskOf } from '../../../tasks';
import { byName } from '../../common/messages/words';
import type { Database } from '../../store/database';
import { knownSummaries } from '../../store/labels';
import { countClasses } from '../labels/class-counts';

type Counts = Map<string, number>;

/** How many labels people have given, and by class, how many of them have it and how many objects. */
export function labelTotals(db: Database): { labeled: number; classes: Counts; objects: Counts | null } {
  const task = taskOf(db);
  const [classes, objects] = [new Map<string, number>(), task.countObjects([])];
  let labeled = 0;
  for (const labels of knownSummaries(db)) {
    labeled += labels.length;
    addTo(classes, countClasses(labels));
    if (objects) addTo(objects, task.countObjects(labels));
  }
  return { labeled, classes: inOrder(classes), objects: objects && inOrder(objects) };
}

function addTo(totals: Counts, counts: Counts | null): void {
  for (const [name, count] of counts ?? []) totals.set(name, (totals.get(name) ?? 0) + count);
}

function inOrder(counts: Counts): Counts {
  return new Map([...counts].sort(([one], [other]) => byName(one, other)));
}
