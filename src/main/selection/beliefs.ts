import { sum } from 'd3-array';
import { weightedMean } from '../compute/matrix';
import { takeExamples } from '../learning/examples/examples';
import { estimateNovelty } from '../learning/geometry/novelty';
import type { Guesses, Head } from '../learning/heads/head';
import { examplesOf } from './labels';
import type { FlagQuota } from './limits/flag-quota';
import { findStrangers } from './limits/strangers';
import type { Projection } from './projection';
import type { Selection } from './strategy';

/** What can be guessed of the pool's labels. */
export interface Beliefs extends Guesses {
  /** Low where the head is unsure, or the user's own model. */
  margins: Float32Array;
  /** Each item's chance of being of a class that the labels lack. The guesses hold if it is not. */
  novelty: Float32Array;
  /** How much each item counts as a part of the pool: little if it is damaged or one of many copies. */
  presence: Float32Array;
}

/** Pools with no new class show about this much novelty by chance. */
const CHANCE_NOVELTY = 0.02;
/** For each new item that stands apart, this many are taken to hide among known classes. */
const HIDDEN_NOVELTY = 2;
/** So that an item which the head is sure of is still worth covering. */
const LEAST_DOUBT = 1e-3;
/** What an item of an unknown class is worth, where the average known one is worth 1. */
const NOVEL_WORTH = 2;
/** Shares of the pool that are unlike every label: what any pool may have, and the most that they count as. */
const STRANGERS = { usual: 0.04, most: 0.1 };
const LEAST_PRESENCE = 1e-3;

export async function formBeliefs(
  selection: Selection,
  head: Head,
  projection: Projection,
  given: Float32Array,
  quota?: FlagQuota,
): Promise<Beliefs> {
  const { pool, imported, work } = selection;
  const apart = await noveltyOf(selection, projection, given);
  const presence = quota ? await lessStrangers(selection, { projection, quota }, apart, given) : given;
  const hidden = HIDDEN_NOVELTY * Math.max(0, weightedMean(apart, presence) - CHANCE_NOVELTY);
  const novelty = apart.map((chance) => Math.min(1, chance + hidden));
  const weights = presence.map((share, item) => share * (1 - novelty[item]));
  const guesses = await head.guess(
    { features: await pool.features(), weights, sample: projection.sample },
    work.stage('Classifying the pool', pool.size),
  );
  const margins = guesses.margins.map((margin, item) => {
    const doubt = imported?.doubts[item] ?? NaN;
    return Number.isNaN(doubt) ? margin : 1 - doubt;
  });
  return { ...guesses, margins, novelty, presence };
}

/** How unsure the head is of each item, with 1 for the average. */
export function doubtsOf({ margins, presence, novelty }: Beliefs): Float32Array {
  const doubts = margins.map((margin) => (1 + LEAST_DOUBT - Math.min(1, margin)) ** 2);
  const average =
    weightedMean(
      doubts,
      presence.map((share, item) => share * (1 - novelty[item])),
    ) || 1;
  return doubts.map((doubt) => doubt / average);
}

/** An item is worth covering if its class is in doubt, or is none that is known. */
export function worthOf(beliefs: Beliefs): Float32Array {
  const { presence, novelty } = beliefs;
  return doubtsOf(beliefs).map(
    (doubt, item) => presence[item] * ((1 - novelty[item]) * doubt + novelty[item] * NOVEL_WORTH),
  );
}

/** Limits them, and returns a presence under which they cannot pass for the greater part of the pool. */
async function lessStrangers(
  { pool, labeled, note }: Selection,
  { projection, quota }: { projection: Projection; quota: FlagQuota },
  novelty: Float32Array,
  presence: Float32Array,
): Promise<Float32Array> {
  const strangers = await findStrangers(
    await pool.features(),
    novelty,
    await examplesOf(labeled),
    projection.labeledSample,
  );
  const all = strangers.alike.concat(strangers.remote);
  const share = sum(all, (item) => presence[item]) / sum(presence);
  if (share <= STRANGERS.usual) return presence;
  quota.limit(strangers);
  if (share <= STRANGERS.most) return presence;
  note({
    text: `${Math.round(100 * share)}% of the pool is unlike every label, and may be a new class or junk. The batch has enough of it to find out, and not its share. If it is junk, exclude it.`,
    remedy: 'reviewUnfamiliar',
  });
  const [lessened, factor] = [
    presence.slice(),
    (STRANGERS.most * (1 - share)) / ((1 - STRANGERS.most) * share),
  ];
  for (const item of all) lessened[item] *= Math.max(LEAST_PRESENCE, factor);
  return lessened;
}

function noveltyOf(
  { labeled, seed, work }: Selection,
  projection: Projection,
  presence: Float32Array,
): Promise<Float32Array> {
  const { pool, sample, labeledSample } = projection;
  const known = takeExamples({ ...labeled, features: projection.labeled.coordinates }, labeledSample);
  return estimateNovelty({ labeled: known, pool: pool.coordinates, presence, sample }, seed, work);
}
