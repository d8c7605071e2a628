// Labels are no fair sample of a pool: a strategy picks hard images, and an owner picks as many of each class.
import { bisectRight, groups, range, rollup, sort, sum } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import { hasOneClassEach, type Targets } from '../../learning/examples/examples';
import type { Predictions } from '../../learning/heads/head';

type Predicted = Pick<Predictions, 'targets' | 'margins'>;

export interface WeighedLabels {
  targets: Targets;
  /** What the model makes of each when it is left out. */
  leftOut: Predicted;
  bursts: Int32Array;
  /** A strategy bought it. */
  isChosen: boolean[];
}

/** The model's predictions on a uniform sample of so many unlabeled images. */
interface Pool {
  sample: Predicted;
  size: number;
}

/** Where classes overlap they divide nothing, so all rows are of one. */
type ClassOf = (target: number[]) => number;

/** Scales the weights of some labels so that each stratum has its count of images. */
type Spread = (rows: number[], weights: number[]) => number[];

/** In bursts. */
const FEWEST_PER_BAND = 10;
const MOST_BANDS = 10;
const SHARE_ROUNDS = 30;
/** They keep a class's share from dying out. */
const IMAGINED_LABELS = 2;

/** How many images each label stands for, by post-stratification. A stratum is a predicted class and a band of margins. */
export function poolWeights(labels: WeighedLabels, pool: Pool): Float32Array {
  const classOf: ClassOf = hasOneClassEach(labels.targets) ? ([label]) => label : () => 0;
  const [classes, spread] = [labels.targets.map(classOf), spreadOver(labels, pool, classOf)];
  const factors = shareFactors(classes, labels.isChosen, spread);
  const weights = classes.map((label, row) => (labels.isChosen[row] ? 1 : (factors.get(label) ?? 1)));
  return Float32Array.from(spread(range(classes.length), weights));
}

/**
 * How much commoner each class is in the pool than among the unchosen labels, by expectation maximisation (Saerens et al.
 * 2002). Without this, a rare class's missed members would stand for the common class, and understate its recall.
 */
function shareFactors(classes: number[], isChosen: boolean[], spread: Spread): Map<number, number> {
  const rows = range(classes.length).filter((row) => !isChosen[row]);
  const members = groups(range(rows.length), (place) => classes[rows[place]]);
  const factors = new Map<number, number>();
  for (let round = 0; round < SHARE_ROUNDS; round++) {
    const weights = spread(
      rows,
      rows.map((row) => factors.get(classes[row]) ?? 1),
    );
    const unit = sum(weights) / rows.length;
    for (const [label, own] of members)
      factors.set(
        label,
        (sum(own, (place) => weights[place] / unit) + IMAGINED_LABELS) / (own.length + IMAGINED_LABELS),
      );
  }
  return factors;
}

function spreadOver(labels: WeighedLabels, { sample, size }: Pool, classOf: ClassOf): Spread {
  const stratumOf = stratify(labels, classOf);
  const strata = labels.targets.map((_, row) => stratumOf(labels.leftOut, row));
  const images = countBy(strata, Number);
  for (const row of range(sample.targets.length)) {
    const stratum = stratumOf(sample, row);
    images.set(stratum, (images.get(stratum) ?? 0) + size / sample.targets.length);
  }
  return (rows, weights) => {
    const totals = rollup(
      range(rows.length),
      (own) => sum(own, (place) => weights[place]),
      (place) => strata[rows[place]],
    );
    return rows.map(
      (row, place) => (weights[place] * (images.get(strata[row]) ?? 0)) / (totals.get(strata[row]) ?? 1),
    );
  };
}

/** A class that is predicted for enough labels has bands of its own, and the others share theirs. */
function stratify(
  { leftOut, bursts }: WeighedLabels,
  classOf: ClassOf,
): (of: Predicted, row: number) => number {
  const [all, classes] = [range(bursts.length), leftOut.targets.map(classOf)];
  const bandsFor = (rows: number[]): number =>
    Math.min(MOST_BANDS, Math.floor(new Set(rows.map((row) => bursts[row])).size / FEWEST_PER_BAND));
  const bands = rollup(all, bandsFor, (row) => classes[row]);
  const kindOf = (label: number): number => ((bands.get(label) ?? 0) < 2 ? -1 : label);
  const edges = rollup(
    all,
    (rows) => {
      const [rising, count] = [sort(rows.map((row) => leftOut.margins[row])), bandsFor(rows)];
      return range(1, count).map((band) => rising[Math.floor((band * rows.length) / count)]);
    },
    (row) => kindOf(classes[row]),
  );
  return ({ targets, margins }, row) => {
    const kind = kindOf(classOf(targets[row]));
    return kind * MOST_BANDS + bisectRight(edges.get(kind) ?? [], margins[row]);
  };
}
