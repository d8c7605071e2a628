// DULO with a submodular utility: its proxies teach the similarity that facility location has to assume.
import type { Matrix } from '../../compute/matrix';
import { DEFAULT_SUBSETS } from '../../domain/batches/selection';
import { embed } from '../../learning/geometry/embedding';
import { chancesOfBeingSound } from '../../learning/geometry/quality-gate';
import { formBeliefs, worthOf } from '../beliefs';
import { Coverage } from '../coverage/coverage';
import { distinctPicks } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { neighboursIn } from '../coverage/weighted-coverage';
import { filterByUncertainty, steeringHead } from '../labels';
import { projectItems, type Projection } from '../projection';
import type { Scored, Selection, Strategy } from '../strategy';
import { similarityBy, type CoverageModel } from './coverage-utility';
import { learnCoverage } from './learn-coverage';
import { requireProxies, WITHOUT_DAMAGE } from './proxy-labels';
import { MOST_SHOWN } from './utility-fit';

/** A class that the labels lack looks a little like damage, so only a chance of being sound below this counts. */
const BENEFIT_OF_DOUBT = 0.5;
const LEAST_SOUNDNESS = 1e-3;
const LEAST_EXPLAINED = 0.02;

export const learnedCoverage: Strategy = async (selection) => {
  const { learner, costs, caps, seed, options } = selection;
  const { proxy = 'logistic', subsets = DEFAULT_SUBSETS.coverage, topK = 1 } = options;
  requireProxies(selection, { topK, needsPixels: proxy !== 'logistic' });
  const space = await spaceOf(selection);
  const { model, damaged } = await learnCoverage(selection, { proxy, subsets, topK }, space.centre);
  reportFit(model, selection);

  const projection = await projectItems(selection);
  const soundness = await soundnessOf(selection, projection, damaged);
  const neighbours = await neighboursIn(space, selection);
  // The proxies were scored on sound images, so those are what there is to cover.
  const presence = shareAmongCopies(neighbours).map((share, item) => share * soundness[item]);
  const head = await steeringHead(selection, space.centre, learner.fitHead);
  const weights = worthOf(await formBeliefs(selection, head, projection, presence));
  const coverage = Coverage.of(neighbours, { gaps: space.gaps, weights, similarity: similarityBy(model) });

  const { rest } = await filterByUncertainty(selection);
  const worth = model.damagedWorth ?? 1;
  const greedy = new LazyGreedy(
    coverage.copy(),
    costs,
    soundness.map((sound) => worth + (1 - worth) * sound),
  );
  for (const item of rest) greedy.withdraw(item);
  return withForecasts(followedBy(distinctPicks(greedy, space, caps), rest), coverage, seed);
};

async function soundnessOf(
  { pool, note }: Selection,
  projection: Projection,
  damaged: Matrix | undefined,
): Promise<Float32Array> {
  if (!damaged) {
    note(WITHOUT_DAMAGE);
    return new Float32Array(pool.size).fill(1);
  }
  const chances = await chancesOfBeingSound(
    projection.pool,
    projection.labeled,
    await embed(projection.components, damaged),
  );
  return chances.map((chance) => Math.max(LEAST_SOUNDNESS, Math.min(1, chance / BENEFIT_OF_DOUBT) ** 2));
}

function reportFit(
  { heldOut, explained, terms, damagedWorth }: CoverageModel,
  { note, showFit }: Selection,
): void {
  const poor = explained < LEAST_EXPLAINED;
  // The subsets that are compared have one size, so all that it explains is beyond size.
  showFit?.({
    explained,
    beyondSize: explained,
    poor,
    subsets: heldOut.slice(0, MOST_SHOWN),
    coverage: { terms, damagedWorth },
  });
  if (poor)
    note(
      "DULO's utility model predicts poorly on your labels, so how far one image stands in for another is a guess.",
    );
}

function* followedBy(picks: Iterable<Scored>, rest: number[]): Generator<Scored> {
  yield* picks;
  for (const index of rest) yield { index };
}
