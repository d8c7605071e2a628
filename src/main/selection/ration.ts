import { mean, range } from 'd3-array';
import { noiseLevel } from '../learning/quality-gate';
import { FEWEST_LABELS } from './labels';
import type { Projection } from './projection';
import { CONDITION, type Conditions, type Selection } from './strategy';

const LEAST_SOUNDNESS = 1e-3;
const WORTH_A_NOTE = 0.05;
/** One more condition: illegible, and far outside the labels' principal components. */
const DROWNED = Object.keys(CONDITION).length;

/**
 * Flagged images look unlike all others, which coverage would reward. This keeps them, in every head of a ranking,
 * to their share of the pool. Illegible ones are also kept to their share of the labels, which is what the owner
 * has found worth labeling; with no labels to go by, to the square of their share.
 */
export class Ration {
  /** For each item, the part of its condition's share that is allowed. */
  readonly soundness: Float32Array;
  private readonly conditions: Uint8Array;
  private readonly kinds: { allowed: number; picked: number; waiting: number[]; released: number }[];
  private picks = 0;

  constructor({ pool, labeled }: Conditions, note?: Selection['note']) {
    const shareOf = (condition: number, among: Uint8Array): number =>
      mean(among, (own) => Number(own === condition)) ?? 0;
    const shares = range(DROWNED + 1).map((condition) => shareOf(condition, pool));
    const tolerated = shares.map((share, condition) => {
      if (condition !== CONDITION.illegible && condition !== DROWNED) return share;
      return Math.min(share, labeled.length < FEWEST_LABELS ? share ** 2 : shareOf(condition, labeled));
    });
    const [found, left] = [shares, tolerated].map((all) => all[CONDITION.illegible] + all[DROWNED]);
    if (found - left > WORTH_A_NOTE)
      note?.(
        `${Math.round(100 * found)}% of the pool is blurry, blank or noisy. Such images are kept to ${Math.round(100 * left)}% of the batch, while there are others.`,
      );

    this.conditions = pool;
    this.kinds = tolerated
      .with(CONDITION.sound, 1)
      .map((allowed) => ({ allowed, picked: 0, waiting: [], released: 0 }));
    this.soundness = Float32Array.from(pool, (condition) =>
      Math.max(LEAST_SOUNDNESS, tolerated[condition] / shares[condition]),
    );
  }

  /** If so, the item waits for its turn. */
  withholds(item: number): boolean {
    const kind = this.kinds[this.conditions[item]];
    if (this.hasRoom(kind)) return false;
    kind.waiting.push(item);
    return true;
  }

  /** Returns the items whose turn has come. */
  countPick(item: number): number[] {
    this.picks++;
    this.kinds[this.conditions[item]].picked++;
    return this.kinds.flatMap((kind) =>
      this.hasRoom(kind) && kind.released < kind.waiting.length ? kind.waiting[kind.released++] : [],
    );
  }

  releaseAll(): number[] {
    return this.kinds.flatMap((kind) => kind.waiting.splice(kind.released));
  }

  private hasRoom({ allowed, picked }: { allowed: number; picked: number }): boolean {
    return picked + 1 <= allowed * (this.picks + 1);
  }
}

/** With a projection, heavy noise is told from the features too. It is all that can be told of rows with no images. */
export async function rationFor(selection: Selection, projection?: Projection): Promise<Ration> {
  const { pool, labeled, conditions, note } = selection;
  const told = (await conditions?.()) ?? {
    pool: new Uint8Array(pool.size),
    labeled: new Uint8Array(labeled.classes.length),
  };
  if (!projection) return new Ration(told, note);
  if (!conditions)
    note('Imported features say little of an image’s quality, so blurred or dark images may be picked.');

  // Among tiny images, sound ones are flagged too, and the labels' share of them would let noise in.
  const level = noiseLevel(projection.labeled, (await labeled.features()).columns);
  const isSuspect = (condition: number): boolean => !conditions || condition === CONDITION.illegible;
  const judged = (side: keyof Conditions): Uint8Array =>
    told[side].map((condition, item) =>
      isSuspect(condition) && projection[side].residuals[item] > level ? DROWNED : condition,
    );
  return new Ration({ pool: judged('pool'), labeled: judged('labeled') }, note);
}
