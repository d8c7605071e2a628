// Coverage of what is in doubt, with the classes kept in balance. docs/method.md explains each step, and what it gains.
import { formBeliefs, worthOf, type Beliefs } from '../beliefs';
import { distinctPicks } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import { canTeach, FEWEST_LABELS } from '../labels';
import { flagQuotaFor } from '../limits/flag-quota';
import { projectItems } from '../projection';
import type { Picks, Scored, Selection, Strategy } from '../strategy';
import { balancer } from './balance';
import { knowsObjects, coverRegions } from './cover-regions';
import { coverTags } from './cover-tags';
import { errorFactors } from './errors';
import { gainNoise } from './gain-noise';
import { raritiesOf } from './rarity';
import { spreadOver } from './spread';
import { seekClasses, wantedWords } from './wanted';

/** In the labels' spacings. */
const WIDTH = 1.5;
/** The classes are counted again after this many picks, or this share of those so far. */
const ROUND = { picks: 50, share: 0.15 };

export const auto: Strategy = {
  prepare(selection) {
    const { labeled, objects, imported, options, note } = selection;
    if (objects && knowsObjects(selection) && wantedWords(selection).length === 0)
      return coverRegions(selection, objects);
    if (options.want?.length) return seekClasses(selection, options.want);
    if (canTeach(labeled))
      return labeled.members ? coverTags(selection, labeled.members) : coverDoubts(selection);
    if (!imported) note(describeSpreading(selection));
    return spreadOver(selection);
  },
};

/** A benchmark can take a step out by what `revise` does to the beliefs. */
export async function coverDoubts(
  selection: Selection,
  revise = (beliefs: Beliefs) => beliefs,
): Promise<Picks> {
  const { costs, caps, options, seed } = selection;
  const space = await spaceOf(selection);
  const projection = await projectItems(selection);
  const quota = await flagQuotaFor(selection, projection);
  const neighbours = await neighboursIn(space, selection);
  const presence = shareAmongCopies(neighbours).map((share, item) => share * quota.soundness[item]);
  const beliefs = revise(await formBeliefs(selection, projection, space.centre, presence));

  const rarities = options.aim === 'rare' ? await raritiesOf(selection) : undefined;
  const worths = worthOf(beliefs).map((worth, item) => worth * (rarities?.[item] ?? 1));
  const coverage = coverageOf(neighbours, { ...space, width: WIDTH * space.width }, worths);
  const steady = gainNoise(coverage, beliefs, selection).map(
    (noise, item) => noise * quota.soundness[item] * (rarities?.[item] ?? 1),
  );
  const errors = options.aim === 'pool' ? await errorFactors(selection, beliefs) : undefined;
  const favoursAfter = errors ? () => errors : balancer(beliefs);
  const boostsAfter = (picked: number[]): Float32Array =>
    favoursAfter(picked).map((favour, item) => favour * steady[item]);
  const greedy = new LazyGreedy(coverage.copy(), costs);
  return withForecasts(
    steered(greedy, distinctPicks(greedy, space, caps, quota), boostsAfter),
    coverage,
    seed,
  );
}

function* steered(
  greedy: LazyGreedy,
  picks: Iterable<Scored>,
  boostsAfter: (picked: number[]) => Float32Array,
): Generator<Scored> {
  const picked: number[] = [];
  let roundEnd = ROUND.picks;
  greedy.boost(boostsAfter(picked));
  for (const pick of picks) {
    yield pick;
    if (picked.push(pick.index) < roundEnd) continue;
    greedy.boost(boostsAfter(picked));
    roundEnd += Math.max(ROUND.picks, ROUND.share * picked.length);
  }
}

function describeSpreading({ labeled, flags, options }: Selection): string {
  const lack =
    labeled.classes.length < FEWEST_LABELS
      ? `fewer than ${FEWEST_LABELS} labels`
      : 'labels of only one class';
  const aim =
    options.aim === 'pool'
      ? 'in proportion to how common they are'
      : 'and gives rare ones more room than common ones';
  const passed = flags ? 'near-copies and most damaged images' : 'near-copies';
  const advice =
    options.aim === 'rare' ? '' : ' If one kind fills the pool, aim for what is rare (--aim rare).';
  return `With ${lack}, nothing says which images are hard. This ranking spreads over the kinds of picture in the pool, ${aim}. It passes over ${passed}.${advice}`;
}
