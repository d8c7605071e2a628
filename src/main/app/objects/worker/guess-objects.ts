import type { Work } from '../../../common/control/work';
import type { Item } from '../../../domain/items/item';
import { MOST_OTHERS, type Guess } from '../../../domain/labeling/worklist';
import { NOTHING } from '../../../formats/answers/answers';
import { burstNumbers } from '../../../store/bursts';
import type { Project } from '../../../store/project';
import { ObjectModel, type Trained } from './object-model';

export async function guessObjects(
  project: Project,
  { items }: { items: Item[] },
  work: Work,
): Promise<Guess[]> {
  const model = await ObjectModel.require(project, 'A pre-label', work);
  return guessesBy(model, await model.trained(), items);
}

/** Null if there can be no model. */
export async function guessObjectsQuickly(
  project: Project,
  { items }: { items: Item[] },
  work: Work,
): Promise<Guess[] | null> {
  const model = await ObjectModel.of(project, work);
  return model && guessesBy(model, await model.trainedLately(), items);
}

async function guessesBy(model: ObjectModel, trained: Trained, items: Item[]): Promise<Guess[]> {
  const [bursts, guesses] = [burstNumbers(model.project.db, items), Array<Guess>(items.length)];
  for await (const [place, found] of model.findEach(trained, items)) {
    const others = new Set([...found.scores.map(([name]) => name), ...model.head.names]);
    guesses[place] = {
      id: items[place].id,
      label: model.task.predicted(found) ?? NOTHING,
      sureness: 1 - found.doubt,
      others: [...others].slice(0, MOST_OTHERS),
      place,
      burst: bursts[place],
    };
  }
  return guesses;
}
