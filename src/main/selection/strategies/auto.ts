// Gated coverage, steered by a student model. docs/method.md explains it, and each constant's part.
import { dot, perRow, weightedMean } from '../../compute/matrix';
import { marginsOf } from '../../learning/classifier';
import { formBeliefs, type Beliefs } from '../auto/beliefs';
import { hedgesAgainst } from '../auto/hedges';
import { createStudent, type Student } from '../auto/student';
import { projectItems } from '../auto/projection';
import { distinctPicks } from '../coverage/distinct-picks';
import { withForecasts } from '../coverage/forecast';
import { LazyGreedy } from '../coverage/lazy-greedy';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import { canTeach, FEWEST_LABELS } from '../labels';
import type { Scored, Selection, Strategy } from '../strategy';
import { plainCoverage } from './plain-coverage';

const LEAST_UNCERTAINTY = 1e-3;
/** What an item of an unknown class is worth, where the average known one is worth 1. */
const NOVEL_WORTH = 1.5;
/** The student is trained again after this many picks, or this share of those so far. */
const ROUND = { picks: 50, share: 0.15 };

export const auto: Strategy = {
  async prepare(selection) {
    const { labeled, costs, cap, seed } = selection;
    if (!canTeach(labeled)) {
      selection.note(
        `With fewer than ${FEWEST_LABELS} labels in two classes, this ranking only spreads over the pool. It cannot tell hard or damaged images from others.`,
      );
      return plainCoverage.prepare(selection);
    }

    const space = await spaceOf(selection);
    const projection = await projectItems(selection);
    // With the kernel's exponential, this makes an item cover others only as far as its quality.
    const handicaps = projection.quality.map((quality) => -space.width * Math.log(quality));
    const neighbours = await neighboursIn(space, selection, handicaps);
    const presence = shareAmongCopies(neighbours).map((share, item) => share * projection.quality[item]);
    const beliefs = await formBeliefs(selection, projection, space.centre, presence);

    const coverage = coverageOf(neighbours, space, worthOf(beliefs, selection));
    const student = createStudent(selection, projection, beliefs);
    const hedges = hedgesAgainst(coverage, beliefs, projection, selection);
    const boostsAfter = async (picked: number[]): Promise<Float32Array> =>
      (await student.boostsAfter(picked)).map((boost, item) => boost * hedges[item]);
    const greedy = new LazyGreedy(coverage.copy(), costs);
    return withForecasts(steered(greedy, distinctPicks(greedy, space, cap), boostsAfter), coverage, seed);
  },
};

/** An item is worth covering if it is uncertain and of a class that counts, or of no known class. */
function worthOf(
  { probabilities, classWeights, novelty, presence, knownPresence }: Beliefs,
  { options }: Selection,
): Float32Array {
  const margins = marginsOf(probabilities);
  // Aiming for the pool, the student judges what is uncertain.
  const known = perRow(probabilities, (row, item) =>
    options.aim === 'pool' ? 1 : Math.sqrt(1 + LEAST_UNCERTAINTY - margins[item]) * dot(row, classWeights),
  );
  const average = weightedMean(known, knownPresence) || 1;
  return known.map(
    (worth, item) => presence[item] * (((1 - novelty[item]) * worth) / average + novelty[item] * NOVEL_WORTH),
  );
}

async function* steered(
  greedy: LazyGreedy,
  picks: Iterable<Scored>,
  boostsAfter: Student['boostsAfter'],
): AsyncGenerator<Scored> {
  const picked: number[] = [];
  let roundEnd = ROUND.picks;
  greedy.boost(await boostsAfter(picked));
  for (const pick of picks) {
    yield pick;
    if (picked.push(pick.index) < roundEnd) continue;
    greedy.boost(await boostsAfter(picked));
    roundEnd += Math.max(ROUND.picks, ROUND.share * picked.length);
  }
}
