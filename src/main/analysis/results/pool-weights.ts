// Labels are no fair sample of a pool: a strategy picks hard images, and an owner picks as many of each class.
import { bisectRight, groups, range, rollup, sort, sum } from 'd3-array';
import { countBy } from '../../common/count-by';
import type { Decisions } from '../../learning/predictor';

export interface WeighedLabels {
  classes: Int32Array;
  /** What the model makes of each when it is left out. */
  leftOut: Decisions;
  /** A strategy bought it. */
  isChosen: boolean[];
}

const FEWEST_PER_STRATUM = 10;
const MOST_BANDS = 10;
const SHARE_ROUNDS = 30;
/** They keep a class's share from dying out. */
const IMAGINED_LABELS = 2;

/**
 * How many images each label stands for, by post-stratification. A stratum is a predicted class and a band of margins.
 * `pool` has the model's decisions on a uniform sample of so many unlabeled images.
 */
export function poolWeights(labels: WeighedLabels, pool: { sample: Decisions; size: number }): Float32Array {
  const stratumOf = stratify(labels.leftOut);
  const strata = Array.from(labels.classes, (_, row) => stratumOf(labels.leftOut, row));
  const images = countBy(strata, Number);
  for (const row of range(pool.sample.classes.length)) {
    const stratum = stratumOf(pool.sample, row);
    images.set(stratum, (images.get(stratum) ?? 0) + pool.size / pool.sample.classes.length);
  }

  /** The weights of these rows, scaled so that each stratum has its count of images. */
  function spread(rows: number[], weightOf: (row: number) => number): number[] {
    const totals = totalsBy(rows, (row) => strata[row], weightOf);
    return rows.map(
      (row) => (weightOf(row) * (images.get(strata[row]) ?? 0)) / (totals.get(strata[row]) ?? 1),
    );
  }

  // Strata alone would make a class's missed members stand for the pool's commoner class, and understate its recall. So
  // first the classes get their shares of the pool, by expectation maximisation (Saerens et al. 2002).
  const all = range(strata.length);
  const unchosen = all.filter((row) => !labels.isChosen[row]);
  const sizes = countBy(unchosen, (row) => labels.classes[row]);
  const factors = new Map<number, number>();
  const factorOf = (row: number): number =>
    labels.isChosen[row] ? 1 : (factors.get(labels.classes[row]) ?? 1);
  for (let round = 0; round < SHARE_ROUNDS; round++) {
    const weights = spread(unchosen, factorOf);
    const unit = sum(weights) / unchosen.length;
    const masses = totalsBy(
      range(unchosen.length),
      (place) => labels.classes[unchosen[place]],
      (place) => weights[place] / unit,
    );
    for (const [label, mass] of masses)
      factors.set(label, (mass + IMAGINED_LABELS) / ((sizes.get(label) ?? 0) + IMAGINED_LABELS));
  }
  return Float32Array.from(spread(all, factorOf));
}

/** Classes that are predicted for few labels share their strata. */
function stratify({ classes, margins }: Decisions): (decisions: Decisions, row: number) => number {
  const sizes = countBy(classes, Number);
  const kindOf = (label: number): number => ((sizes.get(label) ?? 0) < FEWEST_PER_STRATUM ? -1 : label);
  const edges = new Map(
    groups(range(classes.length), (row) => kindOf(classes[row])).map(([kind, rows]) => {
      const rising = sort(rows.map((row) => margins[row]));
      const bands = Math.min(MOST_BANDS, Math.floor(rows.length / FEWEST_PER_STRATUM));
      return [kind, range(1, bands).map((band) => rising[Math.floor((band * rows.length) / bands)])];
    }),
  );
  return (decisions, row) => {
    const kind = kindOf(decisions.classes[row]);
    return kind * MOST_BANDS + bisectRight(edges.get(kind) ?? [], decisions.margins[row]);
  };
}

function totalsBy(rows: number[], keyOf: (row: number) => number, valueOf: (row: number) => number) {
  return rollup(rows, (own) => sum(own, valueOf), keyOf);
}
