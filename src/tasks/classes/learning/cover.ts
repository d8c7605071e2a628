// Coverage of what is in doubt, with the classes kept in balance. docs/method.md explains each step.
import { raritiesOf } from '../../../main/selection/auto/rarity';
import { formBeliefs, worthOf, type Beliefs } from '../../../main/selection/beliefs';
import { shareAmongCopies } from '../../../main/selection/coverage/neighbours';
import { spaceOf } from '../../../main/selection/coverage/space';
import { rankInRounds } from '../../../main/selection/coverage/rounds';
import { coverageOf, neighboursIn } from '../../../main/selection/coverage/weighted-coverage';
import { steeringHead } from '../../../main/selection/labels';
import { flagQuotaFor } from '../../../main/selection/limits/flag-quota';
import { projectItems } from '../../../main/selection/projection';
import type { Picks, Selection } from '../../../main/selection/strategy';
import { balancer } from './balance';
import { errorFactors } from './errors';
import { gainNoise } from './gain-noise';
import { fitClassHead } from './head';

export interface ClassBeliefs extends Beliefs {
  /** How many of each class are labeled, or likely to be among the pending. */
  counts: Float32Array;
  /** The head's. */
  skill: number;
}

/** In the labels' spacings. */
const WIDTH = 1.5;
/** The classes are counted again after so many more picks. */
const roundAfter = (picks: number): number => Math.max(50, 0.15 * picks);

/** A benchmark can take a step out by what `revise` does to the beliefs. */
export async function coverDoubts(
  selection: Selection,
  revise = (beliefs: ClassBeliefs) => beliefs,
): Promise<Picks> {
  const { labeled, pending, options } = selection;
  const space = await spaceOf(selection);
  const projection = await projectItems(selection);
  const quota = await flagQuotaFor(selection, projection);
  const neighbours = await neighboursIn(space, selection);
  const presence = shareAmongCopies(neighbours).map((share, item) => share * quota.soundness[item]);
  const head = await steeringHead(selection, space.centre, fitClassHead);
  const counts = new Float32Array(labeled.classCount);
  for (const [label] of [...labeled.targets, ...(await head.likeliest(await pending.features()))])
    counts[label]++;
  const formed = await formBeliefs(selection, head, projection, presence, quota);
  const beliefs = revise({ ...formed, counts, skill: await head.skill() });

  const rarities = options.aim === 'rare' ? await raritiesOf(selection) : undefined;
  const worths = worthOf(beliefs).map((worth, item) => worth * (rarities?.[item] ?? 1));
  const coverage = coverageOf(neighbours, { ...space, width: WIDTH * space.width }, worths);
  const steady = gainNoise(coverage, beliefs, beliefs.skill, selection).map(
    (noise, item) => noise * quota.soundness[item] * (rarities?.[item] ?? 1),
  );
  const errors = options.aim === 'pool' ? await errorFactors(selection, beliefs) : undefined;
  const favoursAfter = errors ? () => errors : balancer(beliefs, beliefs.counts);
  const boostsAfter = (picked: number[]): Float32Array =>
    favoursAfter(picked).map((favour, item) => favour * steady[item]);
  return rankInRounds(coverage, selection, { space, quota, boostsAfter, roundAfter });
}
