import { groups as groupBy, range } from 'd3-array';
import { solveLinear } from '../../compute/decompositions';
import { dot, fromRows, rowOf, takeRows, type Matrix } from '../../compute/matrix';
import { strataOf, type Examples, type Targets } from '../examples/examples';
import { basisOf, leftOutScores, type KernelFit } from './kernel-classifier';

const ROWS_AT_ONCE = 2048;

/**
 * Each example's scores from a model that has seen none of its group, in closed form. The model was fitted to some of
 * the examples, and `fitted` has their rows. `shifts` are what else changes in an example's scores without its group.
 */
export async function scoresWithoutGroup(
  fit: KernelFit,
  examples: Examples,
  groups: Int32Array,
  fitted: number[],
  shifts?: Matrix,
): Promise<Matrix> {
  const leverages = new Float32Array(groups.length);
  const members = groupBy(range(groups.length), (row) => groups[row]).map(([, rows]) => rows);
  const shared = members.filter(({ length }) => length > 1);
  fitted.forEach((row, place) => (leverages[row] = fit.classifier.leverages[place]));
  const isSeen = leverages.map((leverage) => Number(leverage > 0));
  for (const row of shared.flat()) leverages[row] = 0;

  // That is exact for an example that is alone, and leaves the others' scores as they are.
  const scores = await leftOutScores({ ...fit.classifier, leverages }, examples, range(groups.length));
  shifts?.data.forEach(
    (shift, cell) => (scores.data[cell] += shift / (1 - leverages[Math.floor(cell / scores.columns)])),
  );
  for (const some of inPiles(shared.filter((rows) => rows.some((row) => isSeen[row])))) {
    const basis = await basisOf(fit, takeRows(examples.features, some.flat()));
    let next = 0;
    for (const rows of some) {
      const own = rows.map((row) => ({ row, coordinates: rowOf(basis, next++) }));
      forget(
        own,
        own.filter(({ row }) => isSeen[row]),
        scores,
        examples,
      );
    }
  }
  return scores;
}

/** Under these, each class counts equally. One that is all in one group is always missed, and counts for nothing. */
export function equalisingWeights(targets: Targets, groups: Int32Array): Float32Array {
  const weights = new Float32Array(targets.length);
  for (const rows of strataOf(targets))
    if (rows.some((row) => groups[row] !== groups[rows[0]]))
      for (const row of rows) weights[row] = 1 / rows.length;
  return weights;
}

interface Member {
  row: number;
  coordinates: Float32Array;
}

/** With H the hat matrix among the seen, their left-out residuals are (I − H)⁻¹ times their fitted ones. */
function forget(group: Member[], seen: Member[], scores: Matrix, examples: Examples): void {
  const hatOf = ({ coordinates }: Member): number[] =>
    seen.map((other) => dot(coordinates, other.coordinates));
  const residualsOf = ({ row }: Member): Float32Array => {
    const own = examples.targets[row];
    return rowOf(scores, row).map((score, label) => Number(own.includes(label)) - score);
  };
  const residuals = solveLinear(
    fromRows(seen.map((member, place) => hatOf(member).map((hat, other) => Number(other === place) - hat))),
    fromRows(seen.map(residualsOf)),
  );
  for (const member of group) {
    const own = rowOf(scores, member.row);
    hatOf(member).forEach((hat, place) =>
      rowOf(residuals, place).forEach((residual, label) => (own[label] -= hat * residual)),
    );
  }
}

function* inPiles(groups: number[][]): Generator<number[][]> {
  let [pile, size]: [number[][], number] = [[], 0];
  for (const rows of groups) {
    pile.push(rows);
    size += rows.length;
    if (size < ROWS_AT_ONCE) continue;
    yield pile;
    [pile, size] = [[], 0];
  }
  if (pile.length > 0) yield pile;
}
