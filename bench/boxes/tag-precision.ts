import { mean, range } from 'd3-array';
import { averagePrecision } from '../../src/main/analysis/results/average-precision';
import { fromRows, perRow } from '../../src/main/compute/matrix';
import { mapScores } from '../../src/main/learning/heads/kernel-classifier';
import { fitFully } from '../../src/main/learning/heads/predictor';
import type { Picture } from './sets';

/** The mean average precision of the product's model of tags, in points. */
export async function tagPrecision(train: Picture[], test: Picture[], classCount: number): Promise<number> {
  const featuresOf = (pictures: Picture[]) => fromRows(pictures.map(({ features }) => features));
  const members = train.map(({ boxes }) => [...new Set(boxes.map(({ label }) => label))]);
  const model = await fitFully({
    features: featuresOf(train),
    classes: new Int32Array(train.length),
    members,
    classCount,
  });
  const scores = await mapScores(model, featuresOf(test));
  const precisionOf = (tag: number) =>
    averagePrecision(
      perRow(scores, (row) => row[tag]),
      (row) => test[row].boxes.some(({ label }) => label === tag),
    );
  return 100 * (mean(range(classCount), precisionOf) ?? 0);
}
