import { firstColumns, takeRows, valuesAt, weightedMean, type Matrix } from '../../compute/matrix';
import { seeded } from '../../compute/random';
import { estimateShares, reweighed, shareFactors } from '../../learning/calibration';
import { MAIN_COMPONENTS } from '../../learning/embedding';
import { takeExamples } from '../../learning/examples';
import { classifyByKernel, fitKernelClassifier } from '../../learning/kernel-classifier';
import { CLUSTERINGS, estimateNovelty } from '../../learning/novelty';
import { examplesOf } from '../labels';
import type { Selection } from '../strategy';
import type { Projection } from './projection';

/** What can be guessed of the pool's labels. */
export interface Beliefs {
  /** Each item's, given that its class is known, and corrected for the pool's class shares. */
  probabilities: Matrix;
  pendingProbabilities: Matrix;
  /** How much an item of each class counts towards the user's aim. */
  classWeights: number[];
  /** Each item's chance of being of a class that the labels lack. */
  novelty: Float32Array;
  /** How much each item counts as a part of the pool: little if it is damaged or one of many copies. */
  presence: Float32Array;
  /** The part of that which is of known classes. */
  knownPresence: Float32Array;
  /** From 0 to 1: how far the features tell the classes apart, and so how far the rest can be relied on. */
  trust: number;
}

/** Part of the cache's keys. Raise it when the same labels would give another teacher. */
const VERSION = 1;
/** Pools with no new class show about this much novelty by chance. */
const CHANCE_NOVELTY = 0.02;
/** For each new item that stands apart, this many are taken to hide among known classes. */
const HIDDEN_NOVELTY = 2;
/** In shares of an average class. It bounds the weight of a class that the pool hardly has. */
const SHARE_FLOOR = 0.03;
/** The teacher's skill at which trust is none, and full. */
const TRUSTED_SKILL = { none: 0.5, full: 0.75 };

export async function formBeliefs(
  selection: Selection,
  projection: Projection,
  centre: Float32Array,
  presence: Float32Array,
): Promise<Beliefs> {
  const { pool, labeled, pending, options, work } = selection;
  const novelty = await noveltyOf(selection, projection, presence);
  const knownPresence = presence.map((share, item) => share * (1 - novelty[item]));

  const advance = work.stage('Classifying the pool', pool.size);
  const teacher = await labeled.remember(['teacher', VERSION], async () =>
    fitKernelClassifier(takeExamples(await examplesOf(labeled), projection.labeledSample), centre),
  );
  const probabilities = await classifyByKernel(teacher, await pool.features(), advance);
  const shares = estimateShares(
    takeRows(probabilities, projection.sample),
    valuesAt(knownPresence, projection.sample),
    [...teacher.shares],
  );
  const factors = shareFactors(shares, teacher.shares);
  return {
    probabilities: reweighed(probabilities, { factors }),
    pendingProbabilities: reweighed(await classifyByKernel(teacher, await pending.features()), { factors }),
    classWeights: shares.map((share) =>
      options.aim === 'pool' ? 1 : 1 / (share + SHARE_FLOOR / shares.length),
    ),
    novelty,
    presence,
    knownPresence,
    trust: Math.max(
      0,
      Math.min(1, (teacher.skill - TRUSTED_SKILL.none) / (TRUSTED_SKILL.full - TRUSTED_SKILL.none)),
    ),
  };
}

async function noveltyOf(
  { labeled, seed, work }: Selection,
  projection: Projection,
  presence: Float32Array,
): Promise<Float32Array> {
  const known = { ...labeled, features: firstColumns(projection.labeled, MAIN_COMPONENTS) };
  const apart = await estimateNovelty(
    {
      labeled: takeExamples(known, projection.labeledSample),
      pool: firstColumns(projection.pool, MAIN_COMPONENTS),
      presence,
      sample: projection.sample,
    },
    seeded(seed, 'novelty'),
    work.stage('Looking for new classes', CLUSTERINGS),
  );
  const hidden = HIDDEN_NOVELTY * Math.max(0, weightedMean(apart, presence) - CHANCE_NOVELTY);
  return apart.map((chance) => Math.min(1, chance + hidden));
}
