import { slopeAhead } from '../../../analysis/results/learning-curve';
import { accuraciesOf } from '../../../analysis/results/scoring';
import type { Work } from '../../../common/control/work';
import { figureBy } from '../../../domain/results/evaluation';
import { FEWEST_TO_FORECAST, type LearningCurve } from '../../../domain/results/forecast';
import { burstNumbering } from '../../../store/bursts';
import { poolIds } from '../../../store/items';
import { chosenByStrategies, pendingItems } from '../../../store/picks';
import { examOf } from './project-exam';
import { withModel } from './project-model';

export function fitCurve(
  { project: folder }: { project: string },
  work: Work,
): Promise<LearningCurve | null> {
  return withModel(folder, work, async (model) => {
    const { project, examples, study, items } = model;
    if (study.distinct.length < FEWEST_TO_FORECAST) return null;
    const { db, cache } = project;
    const { key, set } = examOf(model);
    const fit = await cache.rememberLatest('learning curve', key, async () => {
      const exam = await set();
      return {
        measure: exam.measure,
        now: figureBy(exam.measure, accuraciesOf(await exam.grade())),
        slope: await slopeAhead(examples, study, exam, work),
      };
    });

    // Each burst counts once, where it first comes.
    const [burstOf, counted, isChosen] = [burstNumbering(db), new Set<number>(), chosenByStrategies(db)];
    function countNew(ids: number[]): number {
      const before = counted.size;
      for (const id of ids) counted.add(burstOf(id));
      return counted.size - before;
    }
    const labels = study.distinct.map((row) => items[row].id);
    return {
      ...fit,
      unchosen: countNew(labels.filter((id) => !isChosen.has(id))),
      chosen: countNew(labels),
      awaited: countNew(pendingItems(db).flatMap(({ id, isTest }) => (isTest ? [] : id))),
      pool: new Set(poolIds(db).map(burstOf)).size,
    };
  });
}
