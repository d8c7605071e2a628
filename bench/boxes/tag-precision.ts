import { mean, range } from 'd3-array';
import { averagePrecision } from '../../src/main/analysis/results/average-precision';
import { fromRows, perRow } from '../../src/main/compute/matrix';
import { mapScores } from '../../src/main/learning/heads/kernel-classifier';
import { fitKernelModel } from '../../src/main/learning/heads/kernel-model';
import type { Picture } from './sets';

/** The mean average precision of the product's model of tags, in points. */
export async function tagPrecision(train: Picture[], test: Picture[], classCount: number): Promise<number> {
  const featuresOf = (pictures: Picture[]) => fromRows(pictures.map(({ features }) => features));
  const targets = train.map(({ boxes }) => [...new Set(boxes.map(({ label }) => label))]);
  const { classifier } = await fitKernelModel({ features: featuresOf(train), targets, classCount });
  const scores = await mapScores(classifier, featuresOf(test));
  const precisionOf = (tag: number) =>
    averagePrecision(
      perRow(scores, (row) => row[tag]),
      (row) => test[row].boxes.some(({ label }) => label === tag),
    );
  return 100 * (mean(range(classCount), precisionOf) ?? 0);
}
