// Middle layers help on textures and harm on everyday objects, so left-out labels say how much they count.
import { least, range, sum } from 'd3-array';
import type { GraphBuilder } from '../../compute/graph-builder';
import { columnMeans, rowOf, takeRows, type Matrix } from '../../compute/matrix';
import { seeded, shuffled } from '../../compute/random';
import { hasOneClassEach, strataOf, takeExamples, type Examples } from '../examples/examples';
import { thinByClass } from '../examples/split';
import { equalisingWeights, scoresWithoutGroup } from './cross-validation';
import { fitKernel } from './kernel-classifier';

/** What is done to the last columns of some features. With a factor of 0 they are left out. */
export interface Weighing {
  means: Float32Array;
  factor: number;
}

/** Of the features' variance. */
const SHARES = [0, 0.25, 0.5, 0.75];
const FEWEST_EXAMPLES = 20;
const MOST_EXAMPLES = 800;
/** So that each has several examples among those. */
const MOST_CLASSES = 200;

/** `middle` is how many columns the middle layers have. Examples of one group are left out together. */
export async function weighLayers(all: Examples, groups: Int32Array, middle: number): Promise<Weighing> {
  if (middle === 0 || all.targets.length < FEWEST_EXAMPLES)
    return { means: new Float32Array(middle), factor: 0 };
  const random = seeded(0, 'layers');
  const ofSomeClasses = shuffled(strataOf(all.targets), random).slice(0, MOST_CLASSES).flat();
  const targets = ofSomeClasses.map((row) => all.targets[row]);
  const rows = thinByClass(targets, MOST_EXAMPLES, random).map((place) => ofSomeClasses[place]);
  const [examples, ownGroups] = [takeExamples(all, rows), Int32Array.from(rows, (row) => groups[row])];
  const weights = hasOneClassEach(examples.targets)
    ? equalisingWeights(examples.targets, ownGroups)
    : new Float32Array(rows.length).fill(1);

  const tried: { weighing: Weighing; error: number }[] = [];
  for (const share of SHARES) {
    const weighing = weighingFor(share, examples.features, middle);
    const own = { ...examples, features: weigh(takeRows(all.features, rows), weighing) };
    const fit = await fitKernel(own, columnMeans(own.features), random);
    const scores = await scoresWithoutGroup(fit, own, ownGroups, range(rows.length));
    const error = sum(
      own.targets,
      (classes, row) =>
        weights[row] *
        sum(rowOf(scores, row), (score, label) => (score - Number(classes.includes(label))) ** 2),
    );
    tried.push({ weighing, error });
  }
  return (least(tried, ({ error }) => error) ?? tried[0]).weighing;
}

/** Under which the middle layers have this share of the variance of these rows. */
export function weighingFor(share: number, features: Matrix, middle: number): Weighing {
  const [means, first] = [columnMeans(features), features.columns - middle];
  const variances = means.map((mean, column) =>
    sum(range(features.rows), (row) => (features.data[row * features.columns + column] - mean) ** 2),
  );
  const ratio = sum(variances.subarray(0, first)) / (sum(variances.subarray(first)) || Infinity);
  return { means: means.slice(first), factor: Math.sqrt((ratio * share) / (1 - share)) };
}

/** In place, since a pool's features can be most of the memory. */
export function weigh(features: Matrix, { means, factor }: Weighing): Matrix {
  const { rows, columns, data } = features;
  if (rows === 0 || means.length === 0) return features;
  const first = columns - means.length;
  if (factor === 0) {
    for (let row = 1; row < rows; row++) data.copyWithin(row * first, row * columns, row * columns + first);
    return { rows, columns: first, data: data.subarray(0, rows * first) };
  }
  for (let start = first; start < data.length; start += columns)
    for (let i = 0; i < means.length; i++) data[start + i] = (data[start + i] - means[i]) * factor;
  return features;
}

/** What `weigh` computes. */
export function addWeighing(graph: GraphBuilder, features: string, { means, factor }: Weighing): string {
  if (means.length === 0) return features;
  const last = graph.slice(features, 1, { to: -means.length });
  if (factor === 0) return last;
  const middle = graph.op('Sub', [graph.slice(features, 1, { from: -means.length }), graph.floats(means)]);
  return graph.op('Concat', [last, graph.op('Mul', [middle, factor])], { axis: 1 });
}
