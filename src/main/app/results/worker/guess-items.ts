import { range, sort } from 'd3-array';
import { labelOf } from '../../../../tasks/training-labels';
import type { Work } from '../../../common/control/work';
import { rowOf, type Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { MOST_OTHERS, type Guess } from '../../../domain/labeling/worklist';
import { similarOrder } from '../../../learning/geometry/similar-order';
import type { Judgement } from '../../../learning/heads/head';
import { burstNumbers } from '../../../store/bursts';
import type { Database } from '../../../store/database';
import type { Project } from '../../../store/project';
import { requireModel } from './project-model';

export async function guessItems(
  project: Project,
  { items }: { items: Item[] },
  work: Work,
): Promise<Guess[]> {
  const { head, names, featuresOf } = await requireModel(project, 'A pre-label', work);
  const features = await featuresOf(items);
  const predictions = await head.predict(features, work.stage('Predicting', items.length));
  const { plausibilities } = await head.judge(features);
  return guessesOf(project.db, items, features, names, { ...predictions, plausibilities });
}

export function guessesOf(
  db: Database,
  items: Item[],
  features: Matrix,
  names: string[],
  { targets, confidences, plausibilities }: Judgement,
): Guess[] {
  const bursts = burstNumbers(db, items);
  return similarOrder(features).map((row, place) => {
    const own = rowOf(plausibilities, row);
    const lacked = range(names.length).filter((label) => !targets[row].includes(label));
    const others = sort(lacked, (label) => -own[label]).slice(0, MOST_OTHERS);
    return {
      id: items[row].id,
      label: labelOf(targets[row], names),
      sureness: confidences[row],
      others: others.map((label) => names[label]),
      place,
      burst: bursts[row],
    };
  });
}
