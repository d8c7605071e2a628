import { sum } from 'd3-array';
import { seeded } from '../../compute/random';
import { fitKernelClassifier } from '../../learning/heads/kernel-classifier';
import { tagDoubts } from '../../learning/heads/tag-doubts';
import { distinctPicks } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { neighboursIn, coverageOf } from '../coverage/weighted-coverage';
import { examplesOf } from '../labels';
import { flagQuotaFor } from '../limits/flag-quota';
import type { Picks, Selection } from '../strategy';
import { withImportedDoubts } from './imported-doubts';

/** So many labels are imagined for every tag, so that one label against three counts for little. */
const IMAGINED_LABELS = 5;
/** An image on which every tag is sure is still worth covering, as a share of the average. */
const LEAST_WORTH = 0.05;

/** Covers the images on which a tag is in doubt, and a rare tag above all. */
export async function coverTags(selection: Selection, members: number[][]): Promise<Picks> {
  const { pool, labeled, imported, costs, caps, options, seed, work } = selection;
  const [space, quota] = [await spaceOf(selection), await flagQuotaFor(selection)];
  const model = await fitKernelClassifier(
    { ...(await examplesOf(labeled)), members },
    space.centre,
    seeded(seed, 'tags'),
  );
  const needs = model.shares.map((share) =>
    options.aim === 'pool' ? 1 : 1 / (share * members.length + IMAGINED_LABELS),
  );
  const own = await tagDoubts(model, await pool.features(), needs, work.stage('Tagging the pool', pool.size));
  const doubts = withImportedDoubts(own, imported);
  const least = LEAST_WORTH * (sum(doubts) / doubts.length || 1);

  const neighbours = await neighboursIn(space, selection);
  const weights = shareAmongCopies(neighbours).map(
    (share, item) => share * quota.soundness[item] * (least + doubts[item]),
  );
  const coverage = coverageOf(neighbours, space, weights);
  const greedy = new LazyGreedy(coverage.copy(), costs);
  return withForecasts(distinctPicks(greedy, space, caps, quota), coverage, seed);
}
