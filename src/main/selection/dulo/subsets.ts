import { cumsum, bisectRight } from 'd3-array';
import { randomGamma } from 'd3-random';
import { zeros, type Matrix } from '../../compute/matrix';
import { between, integerBelow, shuffled, type Random } from '../../compute/random';
import { strataOf, type Targets } from '../../learning/examples/examples';

/** Row numbers; a repeated row counts each time. */
export type Subset = Uint32Array;

export interface SubsetSettings {
  count: number;
  smallest: number;
  /** The bounds of the Dirichlet concentration of class shares. Low values give lopsided subsets. */
  concentration: [low: number, high: number];
  /** The share of subsets in which corrupted copies stand in for some of the rows. */
  corruptedShare: number;
  /** The share of subsets in which a few rows are repeated. */
  repeatedShare: number;
}

/**
 * This many consecutive subsets agree on which rows are corrupted. Their proxies train together on one
 * version of each row, which halves the arithmetic.
 */
export const SUBSETS_PER_RUN = 100;

const MOST_REPEATED_ROWS = 10;

/** Draws DULO's training subsets. With `n` classed rows, row `n + i` is the corrupted copy of row `i`. */
export function sampleSubsets(targets: Targets, settings: SubsetSettings, random: Random): Subset[] {
  const groups = strataOf(targets);
  const runs = Math.ceil(settings.count / SUBSETS_PER_RUN);
  const corruptedRuns = Math.round(runs * settings.corruptedShare);
  const subsets: Subset[] = [];

  for (let run = 0; run < runs; run++) {
    // Evenly spread, since a few dozen independent draws would leave gaps.
    const corruption = run < corruptedRuns ? (run + random()) / corruptedRuns : 0;
    const version = targets.map((_, row) => (random() < corruption ? targets.length + row : row));

    while (subsets.length < Math.min((run + 1) * SUBSETS_PER_RUN, settings.count)) {
      const size = settings.smallest + integerBelow(targets.length - settings.smallest + 1, random);
      const rows = drawByShares(groups, classShares(groups.length, settings, random), size, random);
      const members = random() < settings.repeatedShare ? withRepeats(rows, random) : rows;
      subsets.push(Uint32Array.from(members, (row) => version[row]));
    }
  }
  return subsets;
}

/** How often each subset (a row of the result) holds each of `rows` rows. */
export function membership(subsets: Subset[], rows: number): Matrix {
  const counts = zeros(subsets.length, rows);
  subsets.forEach((subset, index) => {
    for (const row of subset) counts.data[index * rows + row]++;
  });
  return counts;
}

/** A Dirichlet draw, unnormalised. */
function classShares(
  classCount: number,
  { concentration: [low, high] }: SubsetSettings,
  random: Random,
): number[] {
  const gamma = randomGamma.source(random)(Math.exp(between(Math.log(low), Math.log(high), random)));
  return Array.from({ length: classCount }, () => gamma() + Number.EPSILON);
}

/** Draws without replacement. When a class runs out, the others take over its share. */
function drawByShares(groups: number[][], shares: number[], size: number, random: Random): number[] {
  const left = groups.map((rows) => shuffled(rows, random));
  const drawn: number[] = [];
  while (drawn.length < size) {
    const bounds = cumsum(shares.map((share, group) => (left[group].length > 0 ? share : 0)));
    let rows: number[];
    do {
      rows = left[bisectRight(bounds, random() * bounds[bounds.length - 1])];
      drawn.push(...rows.splice(-1));
    } while (rows.length > 0 && drawn.length < size);
  }
  return drawn;
}

function withRepeats(rows: number[], random: Random): number[] {
  const share = random();
  const sources = Math.min(rows.length, 1 + integerBelow(MOST_REPEATED_ROWS, random));
  return rows.map((row) => (random() < share ? rows[integerBelow(sources, random)] : row));
}
