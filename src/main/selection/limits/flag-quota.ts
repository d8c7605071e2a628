import { mean, range } from 'd3-array';
import { noiseLevel } from '../../learning/geometry/quality-gate';
import { FEWEST_LABELS } from '../labels';
import type { Projection } from '../projection';
import { FLAG, type Flags, type Selection } from '../strategy';
import type { Strangers } from './strangers';

const LEAST_SOUNDNESS = 1e-3;
const WORTH_A_NOTE = 0.05;
/** One more flag: illegible, and far outside the labels' principal components. */
const HEAVY_NOISE = Object.keys(FLAG).length;

/** A prefix of n picks may have so many times the root of n. */
const STRANGERS = { alike: 2.5, remote: 1.5 };

interface Kind {
  /** How many of so many picks it may have. */
  allowedOf: (picks: number) => number;
  picked: number;
  waiting: number[];
  released: number;
}

const kindWith = (allowedOf: Kind['allowedOf']): Kind => ({ allowedOf, picked: 0, waiting: [], released: 0 });

/**
 * Flagged images look unlike all others, which coverage would reward. This keeps them, in every prefix of a ranking,
 * to their share of the pool. Illegible ones are also kept to their share of the labels, which is what the owner
 * has found worth labeling; with no labels to go by, to the square of their share.
 */
export class FlagQuota {
  /** For each item, the part of its flag's share that is allowed. */
  readonly soundness: Float32Array;
  private readonly flags: Uint8Array;
  private readonly kinds: Kind[];
  private picks = 0;

  constructor({ pool, labeled }: Flags, note?: Selection['note']) {
    const shareOf = (flag: number, among: Uint8Array): number =>
      mean(among, (own) => Number(own === flag)) ?? 0;
    const shares = range(HEAVY_NOISE + 1).map((flag) => shareOf(flag, pool));
    const tolerated = shares.map((share, flag) => {
      if (flag !== FLAG.illegible && flag !== HEAVY_NOISE) return share;
      return Math.min(share, labeled.length < FEWEST_LABELS ? share ** 2 : shareOf(flag, labeled));
    });
    const [found, left] = [shares, tolerated].map((all) => all[FLAG.illegible] + all[HEAVY_NOISE]);
    if (found - left > WORTH_A_NOTE)
      note?.(
        `${Math.round(100 * found)}% of the pool is blurry, blank or noisy. Such images are kept to ${Math.round(100 * left)}% of the batch, while there are others.`,
      );

    this.flags = pool.slice();
    this.kinds = tolerated.with(FLAG.sound, 1).map((share) => kindWith((picks) => share * picks));
    this.soundness = Float32Array.from(pool, (flag) =>
      Math.max(LEAST_SOUNDNESS, tolerated[flag] / shares[flag]),
    );
  }

  /** Before any pick. Those that are flagged stay under their flag. */
  limit(strangers: Strangers): void {
    for (const name of ['alike', 'remote'] as const) {
      const flag = this.kinds.push(kindWith((picks) => STRANGERS[name] * Math.sqrt(picks))) - 1;
      for (const item of strangers[name]) if (this.flags[item] === FLAG.sound) this.flags[item] = flag;
    }
  }

  /** If so, the item waits for its turn. */
  withholds(item: number): boolean {
    const kind = this.kinds[this.flags[item]];
    if (this.hasRoom(kind)) return false;
    kind.waiting.push(item);
    return true;
  }

  /** Returns the items whose turn has come. */
  countPick(item: number): number[] {
    this.picks++;
    this.kinds[this.flags[item]].picked++;
    return this.kinds.flatMap((kind) =>
      this.hasRoom(kind) && kind.released < kind.waiting.length ? kind.waiting[kind.released++] : [],
    );
  }

  releaseAll(): number[] {
    return this.kinds.flatMap((kind) => kind.waiting.splice(kind.released));
  }

  private hasRoom({ allowedOf, picked }: Kind): boolean {
    return picked + 1 <= allowedOf(this.picks + 1);
  }
}

/** With a projection, heavy noise is told from the features too. It is all that can be told of rows with no images. */
export async function flagQuotaFor(selection: Selection, projection?: Projection): Promise<FlagQuota> {
  const { pool, labeled, flags, note } = selection;
  const told = (await flags?.()) ?? {
    pool: new Uint8Array(pool.size),
    labeled: new Uint8Array(labeled.targets.length),
  };
  if (!projection) return new FlagQuota(told, note);
  if (!flags)
    note('Imported features say little of an image’s quality, so blurred or dark images may be picked.');

  // Among tiny images, sound ones are flagged too, and the labels' share of them would let noise in.
  const level = noiseLevel(projection.labeled, (await labeled.features()).columns);
  const isSuspect = (flag: number): boolean => !flags || flag === FLAG.illegible;
  const judged = (side: keyof Flags): Uint8Array =>
    told[side].map((flag, item) =>
      isSuspect(flag) && projection[side].residuals[item] > level ? HEAVY_NOISE : flag,
    );
  return new FlagQuota({ pool: judged('pool'), labeled: judged('labeled') }, note);
}
