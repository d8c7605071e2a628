import type { Work } from '../../../common/work';
import type { Item } from '../../../domain/item';
import { predictItems, requiringModel } from './project-model';

/** The model's class for each item. */
export function guessItems(
  { project, items }: { project: string; items: Item[] },
  work: Work,
): Promise<string[]> {
  return requiringModel(project, work, async (model) =>
    Array.from((await predictItems(model, items, work)).classes, (label) => model.names[label]),
  );
}
