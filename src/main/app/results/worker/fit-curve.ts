import { slopeAhead, USUAL_WORTH } from '../../../analysis/results/learning-curve';
import { accuraciesOf } from '../../../analysis/results/scoring';
import type { Work } from '../../../common/control/work';
import { figureBy } from '../../../domain/results/evaluation';
import { FEWEST_TO_FORECAST, type LearningCurve } from '../../../domain/results/forecast';
import { burstNumbering } from '../../../store/bursts';
import type { Database } from '../../../store/database';
import { poolIds } from '../../../store/items';
import { pendingItems } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { examOf } from './project-exam';
import { modelOf } from './project-model';

export async function fitCurve(project: Project, _: object, work: Work): Promise<LearningCurve | null> {
  const model = await modelOf(project, work);
  if (!model || model.folds.rows.length < FEWEST_TO_FORECAST) return null;
  const { db, cache } = project;
  const { key, set } = examOf(model);
  const fit = await cache.rememberLatest('learning curve', key, async () => {
    const exam = await set();
    return {
      measure: exam.measure,
      now: figureBy(exam.measure, accuraciesOf(await exam.grade(), model.metric)),
      slope: await slopeAhead(model, exam, work),
    };
  });
  const labels = model.folds.rows.map((row) => model.origins[row]);
  return { ...fit, ...labelCounts(db, labels), metric: model.metric.words.name, worth: USUAL_WORTH };
}

/** Each burst counts once, where it first comes. */
export function labelCounts(db: Database, labels: { id: number; isChosen: boolean }[]) {
  const [burstOf, counted] = [burstNumbering(db), new Set<number>()];
  function countNew(ids: number[]): number {
    const before = counted.size;
    for (const id of ids) counted.add(burstOf(id));
    return counted.size - before;
  }
  return {
    unchosen: countNew(labels.flatMap(({ id, isChosen }) => (isChosen ? [] : id))),
    chosen: countNew(labels.map(({ id }) => id)),
    awaited: countNew(pendingItems(db).flatMap(({ id, isTest }) => (isTest ? [] : id))),
    pool: new Set(poolIds(db).map(burstOf)).size,
  };
}
