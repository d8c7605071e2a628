// A stand-in for a detector: a ridge head from patch tokens to the classes of the boxes over them.
import { mean, range } from 'd3-array';
import { averagePrecision } from '../../src/main/analysis/results/average-precision';
import { chunksOf } from '../../src/main/common/collections/chunks';
import { type Matrix, stackRows, perRow, rowOf, zeros } from '../../src/main/compute/matrix';
import { fitRidge, applyRidge } from '../../src/main/learning/linear/ridge';
import { patchesUnder } from '../../src/tasks/boxes/learning/region-head';
import type { Picture } from './sets';

const STRENGTH = 3000;

/** Its mean average precision on the patches of other pictures, in points. */
export async function patchPrecision(train: Picture[], test: Picture[], classCount: number): Promise<number> {
  const features = stackRows(...train.map(({ patches }) => patches));
  const head = await fitRidge(
    features,
    truthOf(train, classCount),
    new Float32Array(features.rows).fill(1),
    STRENGTH,
  );
  const scores: Matrix[] = [];
  for (const some of chunksOf(test, 8))
    scores.push(await applyRidge(head, stackRows(...some.map(({ patches }) => patches))));
  const [scored, truth] = [stackRows(...scores), truthOf(test, classCount)];
  const precisionOf = (label: number): number | null =>
    averagePrecision(
      perRow(scored, (row) => row[label]),
      (patch) => rowOf(truth, patch)[label] > 0,
    );
  return 100 * (mean(range(classCount), precisionOf) ?? 0);
}

function truthOf(pictures: Picture[], classCount: number): Matrix {
  return stackRows(
    ...pictures.map(({ patches, boxes }) => {
      const truth = zeros(patches.rows, classCount);
      for (const box of boxes)
        for (const patch of patchesUnder(box, Math.sqrt(patches.rows))) rowOf(truth, patch)[box.label] = 1;
      return truth;
    }),
  );
}
