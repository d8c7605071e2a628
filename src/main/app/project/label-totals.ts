import { taskOf } from '../../../tasks';
import { keyOf } from '../../common/digest';
import { byName } from '../../common/messages/words';
import { stateOfActs } from '../../store/acts';
import type { Database } from '../../store/database';
import { idSpan } from '../../store/items';
import { knownSummaries } from '../../store/labels';
import type { Project } from '../../store/project';
import { currentRevision } from '../../store/settings';
import { stateOfSources } from '../../store/sources';
import { countClasses } from '../labels/class-counts';

type Counts = Map<string, number>;

/** How many labels people have given, and by class, how many of them have it and how many objects. */
type LabelTotals = { labeled: number; classes: Counts; objects: Counts | null };

const NAME = 'label totals';
const MANY_ITEMS = 10_000;

export function labelTotals(project: Project): LabelTotals {
  const { db } = project;
  const known = idSpan(db) > MANY_ITEMS ? project.cache.latest<LabelTotals>(NAME) : undefined;
  return known && known.key === keyFor(db) ? known.value : countLabels(db);
}

/** For after a large file has been added, since a million boxes take seconds to count. */
export function rememberLabelTotals(project: Project): void {
  const { db, cache } = project;
  if (idSpan(db) <= MANY_ITEMS || cache.latestKey(NAME) === keyFor(db)) return;
  const [key, totals] = db.transaction(() => [keyFor(db), countLabels(db)] as const)();
  if (totals.labeled > 0) cache.saveLatest(NAME, key, totals);
}

/** A backup that is put back can come to the same revision by other acts. */
function keyFor(db: Database): string {
  return keyOf(currentRevision(db), stateOfSources(db), taskOf(db).name, stateOfActs(db));
}

function countLabels(db: Database): LabelTotals {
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
