import { taskOf } from '../../../../tasks';
import type { Work } from '../../../common/control/work';
import { rowOf } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { Project } from '../../../store/project';
import { predictItems, requiringModel } from './project-model';
import { tagModelOf } from './tag-model';

/** The model's class for each item, or its tags. */
export async function guessItems(
  { project, items }: { project: string; items: Item[] },
  work: Work,
): Promise<string[][]> {
  const tags = await Project.with(project, async (opened) => {
    const model = taskOf(opened.db).isSingle ? undefined : await tagModelOf(opened, work);
    const scores = await model?.scoresOf(items);
    return (
      scores && items.map((_, row) => model?.names.filter((_, tag) => rowOf(scores, row)[tag] >= 0.5) ?? [])
    );
  });
  return (
    tags ??
    requiringModel(project, work, async (model) =>
      Array.from((await predictItems(model, items, work)).classes, (label) => [model.names[label]]),
    )
  );
}
