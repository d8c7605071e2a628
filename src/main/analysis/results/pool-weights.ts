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

/** The model's decisions on a uniform sample of so many unlabeled images. */
interface Pool {
  sample: Decisions;
  size: number;
}

type CellOf = (decisions: Decisions, row: number) => number;
/** Scales the weights of some labels so that each cell has its count of images. */
type Spread = (rows: number[], weights: number[]) => number[];

const FEWEST_PER_BAND = 10;
const MOST_BANDS = 10;
const SHARE_ROUNDS = 30;
const RAKING_ROUNDS = 10;
/** They keep a class's share from dying out. */
const IMAGINED_LABELS = 2;

/** How many images each label stands for, by raking: to the pool's count of each predicted class, and of each band of margins. */
export function poolWeights(labels: WeighedLabels, pool: Pool): Float32Array {
  const byBand = spreadOver(bandsOf(labels.leftOut), labels.leftOut, pool);
  const byClass = spreadOver(({ classes }, row) => classes[row], labels.leftOut, pool);
  const [all, factors] = [range(labels.classes.length), shareFactors(labels, byBand)];
  let weights = all.map((row) => (labels.isChosen[row] ? 1 : (factors.get(labels.classes[row]) ?? 1)));
  for (let round = 0; round < RAKING_ROUNDS; round++) weights = byClass(all, byBand(all, weights));
  return Float32Array.from(byBand(all, weights));
}

/**
 * How much commoner each class is in the pool than among the unchosen labels, by expectation maximisation (Saerens et al.
 * 2002). Without this, a rare class's missed members would stand for the common class, and understate its recall.
 */
function shareFactors({ classes, isChosen }: WeighedLabels, spread: Spread): Map<number, number> {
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

function spreadOver(cellOf: CellOf, leftOut: Decisions, { sample, size }: Pool): Spread {
  const cells = Array.from(leftOut.classes, (_, row) => cellOf(leftOut, row));
  const images = countBy(cells, Number);
  for (const row of range(sample.classes.length)) {
    const cell = cellOf(sample, row);
    images.set(cell, (images.get(cell) ?? 0) + size / sample.classes.length);
  }
  return (rows, weights) => {
    const totals = rollup(
      range(rows.length),
      (own) => sum(own, (place) => weights[place]),
      (place) => cells[rows[place]],
    );
    return rows.map(
      (row, place) => (weights[place] * (images.get(cells[row]) ?? 0)) / (totals.get(cells[row]) ?? 1),
    );
  };
}

/** A class that is predicted for enough labels has bands of its own, and the others share theirs. */
function bandsOf({ classes, margins }: Decisions): CellOf {
  const sizes = countBy(classes, Number);
  const kindOf = (label: number): number => ((sizes.get(label) ?? 0) < 2 * FEWEST_PER_BAND ? -1 : label);
  const edges = new Map(
    groups(range(classes.length), (row) => kindOf(classes[row])).map(([kind, rows]) => {
      const rising = sort(rows.map((row) => margins[row]));
      const bands = Math.min(MOST_BANDS, Math.floor(rows.length / FEWEST_PER_BAND));
      return [kind, range(1, bands).map((band) => rising[Math.floor((band * rows.length) / bands)])];
    }),
  );
  return (decisions, row) => {
    const kind = kindOf(decisions.classes[row]);
    return kind * MOST_BANDS + bisectRight(edges.get(kind) ?? [], decisions.margins[row]);
  };
}
