import { groups, sort } from 'd3-array';
import { seeded, shuffled } from '../../compute/random';
import type { Item } from '../../domain/item';
import { neverSent } from '../../store/decisions';
import { currentDraft } from '../../store/draft';
import type { LabeledItem } from '../../store/labels';
import { sentPicks } from '../../store/picks';
import type { Project } from '../../store/project';
import { trainingLabels } from '../../tasks/training-labels';
import { Survey } from '../health/survey';

/** A few labeled images of each class: the owner's own, and those that the other labels agree with most. */
export function examplesFor(project: Project, batch: Item[], perClass: number): LabeledItem[] {
  const { db } = project;
  const survey = Survey.of(project);
  const doubtOf = ({ id }: Item): number => survey?.scores.suspectLabels?.[survey.rowOf(id)] || 0;
  // An example would give away the answer to a check image.
  const checks = sentPicks(db).flatMap(({ itemId, role }) => (role === 'check' ? itemId : []));
  const barred = new Set([...neverSent(db), ...checks, ...(currentDraft(db)?.constraints.checks ?? [])]);
  const inBatch = new Set(batch.map(({ hash }) => hash));
  const usable = trainingLabels(db).items.filter(({ id, hash }) => !barred.has(id) && !inBatch.has(hash));
  return groups(shuffled(usable, seeded(0, 'examples')), (item) => item.class).flatMap(([, items]) =>
    sort(items, ({ received }) => received, doubtOf).slice(0, perClass),
  );
}
