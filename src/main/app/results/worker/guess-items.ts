import type { Work } from '../../../common/control/work';
import type { Item } from '../../../domain/items/item';
import type { Label } from '../../../domain/labels/label';
import { predictItems, withModel } from './project-model';

export function guessItems(
  { project, items }: { project: string; items: Item[] },
  work: Work,
): Promise<Label[]> {
  return withModel(
    { project, what: 'A pre-label' },
    work,
    async (model) => (await predictItems(model, items, work)).labels,
  );
}
