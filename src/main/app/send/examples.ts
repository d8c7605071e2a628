import { classesOf } from '../../domain/labels/label';
import { groups, sort } from 'd3-array';
import { taskOf } from '../../../tasks';
import { trainingLabels } from '../../../tasks/training-labels';
import { shuffled, seeded } from '../../compute/random';
import type { Item } from '../../domain/items/item';
import { coarsened, type Shape } from '../../domain/labels/coverings';
import { atHand } from '../../sources/presence';
import { currentDraft } from '../../store/draft';
import { labelsOf, type LabeledItem } from '../../store/labels';
import { sentPicks } from '../../store/picks';
import type { Project } from '../../store/project';
import { Survey } from '../health/survey';

const MASK_SIDE = 800;

export interface Example {
  item: LabeledItem;
  class: string;
  /** Those of that class, to draw on it. */
  shapes: Shape[];
}

/** A few labeled images of each class: the owner's own, and those that the other labels agree with most. */
export function examplesFor(
  project: Project,
  batch: Item[],
  perClass: number,
  mayGo: (id: number) => boolean,
): Example[] {
  const { db } = project;
  const survey = Survey.of(project);
  const doubtOf = ({ item }: Pick<Example, 'item'>): number =>
    survey?.scores.suspectLabels?.[survey.rowOf(item.id)] || 0;
  // An example would give away the answer to a check image.
  const checks = sentPicks(db).flatMap(({ itemId, role }) => (role === 'check' ? itemId : []));
  const barred = new Set([...checks, ...(currentDraft(db)?.constraints.checks ?? [])]);
  const inBatch = new Set(batch.map(({ hash }) => hash));
  // The lots are drawn first, so that taking one example out leaves the others.
  const usable = shuffled(atHand(trainingLabels(db).items), seeded(0, 'examples')).filter(
    ({ id, hash }) => mayGo(id) && !barred.has(id) && !inBatch.has(hash),
  );

  const all = usable.flatMap((item): Omit<Example, 'shapes'>[] => {
    const { label } = item;
    // It would teach one box around many objects.
    if (label.objects.some(({ crowd }) => crowd)) return [];
    return classesOf(label).map((name) => ({ item, class: name }));
  });
  const chosen = groups(all, (example) => example.class).flatMap(([, own]) =>
    sort(own, ({ item }) => item.received, doubtOf).slice(0, perClass),
  );
  const whole = labelsOf(db, taskOf(db).formats.drawsMasks ? chosen.map(({ item }) => item.id) : []);
  return chosen.map(({ item, class: name }) => {
    const own = (whole.get(item.id) ?? item.label).objects.filter((object) => object.class === name);
    return { item, class: name, shapes: own.map((object) => coarsened(object, MASK_SIDE)) };
  });
}
