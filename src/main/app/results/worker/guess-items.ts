import type { Work } from '../../../common/control/work';
import type { Item } from '../../../domain/items/item';
import type { Label } from '../../../domain/labels/label';
import type { Project } from '../../../store/project';
import { predictItems, requireModel } from './project-model';

export async function guessItems(
  project: Project,
  { items }: { items: Item[] },
  work: Work,
): Promise<Label[]> {
  const model = await requireModel(project, 'A pre-label', work);
  return (await predictItems(model, items, work)).labels;
}
