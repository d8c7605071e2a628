import type { Database } from '../store/database';
import { labeledItems, type LabeledItem } from '../store/labels';
import { taskOf } from '.';

export interface TrainingLabels {
  items: LabeledItem[];
  /** For each item, the place of its class among `names`. */
  classes: Int32Array;
  names: string[];
}

/** Without the test sample. Identical files count once, or a copy could land in a validation half while its original trains. */
export function trainingLabels(db: Database): TrainingLabels {
  const items = [
    ...new Map(
      labeledItems(db)
        .filter(({ isTest }) => !isTest)
        .map((item) => [`${item.hash} ${item.class}`, item]),
    ).values(),
  ];
  return { items, ...taskOf(db).targets(items.map((item) => item.class)) };
}
