import * as tf from '@tensorflow/tfjs';
import { sum } from 'd3-array';
import { seeded } from '../../../main/compute/random';
import { fitKernel, mapScores } from '../../../main/learning/heads/kernel-classifier';
import { withImportedDoubts } from '../../../main/selection/auto/imported-doubts';
import { rankByCoverage } from '../../../main/selection/coverage/distinct-picks';
import { shareAmongCopies } from '../../../main/selection/coverage/neighbours';
import { spaceOf } from '../../../main/selection/coverage/space';
import { neighboursIn, coverageOf } from '../../../main/selection/coverage/weighted-coverage';
import { examplesOf } from '../../../main/selection/labels';
import { flagQuotaFor } from '../../../main/selection/limits/flag-quota';
import type { Picks, Selection } from '../../../main/selection/strategy';

/** So many labels are imagined for every tag, so that one label against three counts for little. */
const IMAGINED_LABELS = 5;
/** An image on which every tag is sure is still worth covering, as a share of the average. */
const LEAST_WORTH = 0.05;

/** Covers the images on which a tag is in doubt, and a rare tag above all. */
export async function coverTags(selection: Selection): Promise<Picks> {
  const { pool, labeled, imported, options, seed, work } = selection;
  const [space, quota] = [await spaceOf(selection), await flagQuotaFor(selection)];
  const { classifier } = await fitKernel(await examplesOf(labeled), space.centre, seeded(seed, 'tags'));
  const needs = classifier.shares.map((share) =>
    options.aim === 'pool' ? 1 : 1 / (share * labeled.targets.length + IMAGINED_LABELS),
  );
  // The square of each tag's variance, times its need.
  const transform = (scores: tf.Tensor): tf.Tensor => {
    const chances = tf.clipByValue(scores, 0, 1);
    return tf.sum(tf.mul(tf.square(tf.mul(chances, tf.sub(1, chances))), needs), 1);
  };
  const [features, advance] = [await pool.features(), work.stage('Tagging the pool', pool.size)];
  const own = await mapScores(classifier, features, { columns: 1, transform, advance });
  const doubts = withImportedDoubts(own.data, imported);
  const least = LEAST_WORTH * (sum(doubts) / doubts.length || 1);

  const neighbours = await neighboursIn(space, selection);
  const weights = shareAmongCopies(neighbours).map(
    (share, item) => share * quota.soundness[item] * (least + doubts[item]),
  );
  return rankByCoverage(coverageOf(neighbours, space, weights), selection, { space, quota });
}
