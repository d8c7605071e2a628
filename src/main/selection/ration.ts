import { mean } from 'd3-array';
import type { Embedding } from '../learning/embedding';
import { noiseLevel } from '../learning/quality-gate';
import { FEWEST_LABELS } from './labels';
import type { Projection } from './projection';
import { CONDITION, type Conditions, type Selection } from './strategy';

const LEAST_SOUNDNESS = 1e-3;
const WORTH_A_NOTE = 0.05;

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
    const shares = Object.values(CONDITION).map((condition) => shareOf(condition, pool));
    const illegible = shares[CONDITION.illegible];
    const tolerated = Math.min(
      illegible,
      labeled.length < FEWEST_LABELS ? illegible ** 2 : shareOf(CONDITION.illegible, labeled),
    );
    if (illegible - tolerated > WORTH_A_NOTE)
      note?.(
        `${Math.round(100 * illegible)}% of the pool is blurry, blank or noisy. Such images are kept to ${Math.round(100 * tolerated)}% of the batch, while there are others.`,
      );

    this.conditions = pool;
    this.kinds = shares
      .with(CONDITION.sound, 1)
      .with(CONDITION.illegible, tolerated)
      .map((allowed) => ({ allowed, picked: 0, waiting: [], released: 0 }));
    this.soundness = Float32Array.from(pool, (condition) =>
      condition === CONDITION.illegible ? Math.max(LEAST_SOUNDNESS, tolerated / illegible) : 1,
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

/** Of rows with no images, only heavy noise can be told, and only beside labels. */
export async function rationFor(selection: Selection, projection?: Projection): Promise<Ration> {
  const { pool, labeled, conditions, note } = selection;
  if (conditions) return new Ration(await conditions(), note);
  if (!projection) return new Ration({ pool: new Uint8Array(pool.size), labeled: new Uint8Array() });
  note('Imported features say little of an image’s quality, so blurred or dark images may be picked.');
  const level = noiseLevel(projection.labeled, (await labeled.features()).columns);
  const judged = ({ residuals }: Embedding): Uint8Array =>
    Uint8Array.from(residuals, (residual) => (residual > level ? CONDITION.illegible : CONDITION.sound));
  return new Ration({ pool: judged(projection.pool), labeled: judged(projection.labeled) });
}
