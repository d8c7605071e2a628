import { fitLearningCurve } from '../../../analysis/results/learning-curve';
import { keyOf } from '../../../common/digest';
import type { Work } from '../../../common/work';
import { sampleOf, seeded } from '../../../compute/random';
import { FEWEST_TO_FORECAST, type LearningCurve } from '../../../domain/forecast';
import { idsUnknownToPeople } from '../../../store/catalogue';
import { countPool, itemsWithIds } from '../../../store/items';
import { chosenByStrategies, pendingItems } from '../../../store/picks';
import { predictItems, testImages, withModel } from './project-model';

const SAMPLE_SIZE = 2000;

export function fitCurve(
  { project: folder }: { project: string },
  work: Work,
): Promise<LearningCurve | null> {
  return withModel(folder, work, async (model) => {
    const { project, examples, study, items, names } = model;
    if (study.distinct.length < FEWEST_TO_FORECAST) return null;
    const { db, cache } = project;
    const [unknown, test] = [idsUnknownToPeople(db), testImages(db)];
    const sample = itemsWithIds(
      db,
      sampleOf(unknown.length, SAMPLE_SIZE, seeded(0, 'pool sample')).map((place) => unknown[place]),
    );
    const key = keyOf(
      model.key,
      unknown.length,
      sample.map(({ hash }) => hash),
      test.map(({ hash, label: name }) => [hash, names.indexOf(name)]),
    );
    const fit = await cache.rememberLatest('learning curve', key, async () => {
      const { classes } = await predictItems(model, test, work);
      const wrong = test.filter((item, place) => item.label !== names[classes[place]]).length;
      const unlabeled = { sample: await model.featuresOf(sample), size: unknown.length };
      return fitLearningCurve({ examples, study, unlabeled, test: { size: test.length, wrong } }, work);
    });
    const isChosen = chosenByStrategies(db);
    const chosen = study.distinct.filter((row) => isChosen.has(items[row].id)).length;
    return {
      ...fit,
      unchosen: study.distinct.length - chosen,
      chosen,
      awaited: pendingItems(db).filter(({ isTest }) => !isTest).length,
      pool: countPool(db),
    };
  });
}
