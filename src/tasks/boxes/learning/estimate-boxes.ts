import { mean, sum } from 'd3-array';
import type { Work } from '../../../main/common/control/work';
import type { Item } from '../../../main/domain/items/item';
import { withoutCrowds } from '../../../main/domain/labels/box';
import type { Prediction } from '../../../main/domain/labels/prediction';
import type { BoxEstimate } from '../../../main/domain/prices/box-count';
import type { Database } from '../../../main/store/database';
import { chosenByStrategies } from '../../../main/store/picks';
import { predictionsOf } from '../../../main/store/predictions';
import type { LearningInputs } from '../../learning';
import { trainingLabels } from '../../training-labels';
import {
  countsByRegions,
  countsByFeatures,
  calibrateDetector,
  countLike,
  withSelection,
  type BoxCount,
} from './box-counts';

const FEWEST_TO_TELL = 5;

/** For each item, how many boxes it will get: by the user's own detector if that has seen it, and otherwise by the labels. */
export async function estimateBoxes(
  db: Database,
  items: Item[],
  inputs: LearningInputs,
  work: Work,
): Promise<BoxEstimate[]> {
  const { pool, labeled, objects, imported } = inputs;
  const known = trainingLabels(db).items;
  const counts = known.map(({ label }) => withoutCrowds(label.objects).length);
  const foundIn = (prediction: Prediction | undefined): number | undefined =>
    prediction?.objects && sum(prediction.objects, ({ score }) => score);
  const onKnown = predictionsOf(
    db,
    known.map(({ id }) => id),
  );
  const byDetector = calibrateDetector(
    known.flatMap(({ id }, row) => {
      const signal = foundIn(onKnown.get(id));
      return signal === undefined ? [] : { signal, count: counts[row] };
    }),
  );

  // Most detectors list only the images in which they found something.
  const unlisted = counts.filter((_, row) => !onKnown.has(known[row].id));
  const whereSilent =
    Math.min(onKnown.size, unlisted.length) >= FEWEST_TO_TELL ? countLike(unlisted) : undefined;

  const isChosen = chosenByStrategies(db);
  const selectedShare = mean(known, ({ id }) => Number(isChosen.has(id))) ?? 0;
  const checks = new Map(known.map(({ id }, row) => [id, counts[row]]));
  async function countsByLabels(): Promise<BoxCount[]> {
    const advance = work.stage('Estimating the boxes', pool.size);
    return objects
      ? countsByRegions(await objects.regions(), objects.boxes, advance)
      : countsByFeatures({ pool: await pool.features(), labeled: await labeled.features() }, counts);
  }
  const isUnseen = ({ id }: Item, place: number): boolean =>
    !checks.has(id) && !imported?.predictions[place]?.objects;
  const own = !whereSilent && items.some(isUnseen) ? await countsByLabels() : [];

  return items.map(({ id }, place) => {
    const [truth, found] = [checks.get(id), foundIn(imported?.predictions[place])];
    if (truth !== undefined) return { expected: truth, ifSelected: truth, spread: 0, bias: 0 };
    return withSelection(
      found === undefined ? (whereSilent ?? own[place]) : byDetector(found),
      selectedShare,
    );
  });
}
