import { groups, range } from 'd3-array';
import { meanScore, objectSlope, scoreImages } from '../../../analysis/results/object-scores';
import type { Work } from '../../../common/control/work';
import { seeded, shuffled } from '../../../compute/random';
import { FEWEST_TO_FORECAST_OBJECTS, type LearningCurve } from '../../../domain/results/forecast';
import { burstNumbering } from '../../../store/bursts';
import { chosenByStrategies } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { requireModelTerms } from '../../results/metric';
import { labelCounts } from '../../results/worker/fit-curve';
import { ObjectExam } from './object-exam';
import { ObjectModel } from './object-model';

/** The smaller models have these shares of the labels. */
const SHARES = [1 / 2, 1 / 4];
/** How many random labels a chosen one is worth. An image has many objects, so one is more like another than for classes. */
const WORTH = 2;
/** Two small models say less of the slope than the many of classes do. */
const SLOPE_DOUBT = 0.6;

export async function fitObjectCurve(project: Project, _: object, work: Work): Promise<LearningCurve | null> {
  const [{ db, cache }, model] = [project, await ObjectModel.of(project, work)];
  if (!model || model.items.length < FEWEST_TO_FORECAST_OBJECTS) return null;
  const [{ head, items }, exam] = [model, new ObjectExam(model)];

  const fit = await cache.rememberLatest('curve of objects', exam.key, async () => {
    const [tried, burstOf] = [await exam.grade(), burstNumbering(db)];
    const order = shuffled(
      groups(range(items.length), (row) => burstOf(items[row].id)),
      seeded(0, 'parts'),
    ).flatMap(([, rows]) => rows);
    const rowOf = new Map(items.map((item, row) => [item, row]));
    const trainedOn = exam.test.length > 0 ? items.length : items.length - exam.folds[0].length;
    const points = [];
    for (const share of SHARES) {
      const rows = order.slice(0, Math.ceil(share * trainedOn));
      // Both models are held to the same images, so that the luck of those cancels.
      const seen = new Set(rows.map((row) => burstOf(items[row].id)));
      const unseen = tried.filter(({ item }) => !seen.has(burstOf(item.id)));
      const trained = await model.fit(rows);
      const found = await (exam.test.length > 0
        ? model.find(
            trained,
            unseen.map(({ item }) => item),
          )
        : model.findInRows(
            trained,
            unseen.map(({ item }) => rowOf.get(item) ?? 0),
          ));
      const smaller = unseen.map(({ item }, place) => exam.tried(item, found[place]));
      if (unseen.length > 0)
        points.push({ share, score: meanScore(head, smaller), whole: meanScore(head, unseen) });
    }
    const now = scoreImages(head, tried).estimate;
    return { now, slope: objectSlope(points, now.accuracy) };
  });

  const chosen = chosenByStrategies(db);
  const counts = labelCounts(
    db,
    items.map(({ id }) => ({ id, isChosen: chosen.has(id) })),
  );
  const { metric } = requireModelTerms(db, 'A forecast');
  return { ...fit, ...counts, metric, measure: 'accuracy', worth: WORTH, slopeDoubt: SLOPE_DOUBT };
}
