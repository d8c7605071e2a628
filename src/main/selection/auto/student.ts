import { stackRows, takeRows, weightedMean, type Matrix } from '../../compute/matrix';
import { reweighed } from '../../learning/calibration';
import { oneHot } from '../../learning/examples';
import { expectedErrors, influences } from '../../learning/influence';
import { fitSoftmax } from '../../learning/softmax-regression';
import type { Selection } from '../strategy';
import type { Beliefs } from './beliefs';
import type { Projection } from './projection';

/** A linear model that stands for the user's. It trains on the labels, and on the picks' believed labels. */
export interface Student {
  /** A factor on each item's gain: above 1 if its label would bring the student nearer to the aim. */
  boostsAfter(picked: number[]): Promise<Float32Array>;
}

/** A label will be one class, not a blend, so believed labels are sharpened by this power. */
const SHARPENING = 3;
/** The log of the boost for an influence of one root mean square. */
const STEERING = 0.7;
/** In root mean squares. Influence is a guess, and must not outweigh coverage. */
const LARGEST_INFLUENCE = 2;
/** The student cannot judge an item of a new class, which is taken to be this good. */
const NOVEL_INFLUENCE = 1.5;
const NOVEL_ERROR = 0.5;
const LEAST_ERROR = 0.01;

export function createStudent(
  { labeled, options }: Selection,
  projection: Projection,
  beliefs: Beliefs,
): Student {
  const believed = reweighed(beliefs.probabilities, { power: SHARPENING });
  const given = {
    inputs: stackRows(projection.labeled, projection.pending),
    targets: stackRows(
      oneHot(labeled.classes, labeled.classCount),
      reweighed(beliefs.pendingProbabilities, { power: SHARPENING }),
    ),
  };
  const goal = {
    inputs: takeRows(projection.pool, projection.sample),
    targets: aimedAt(beliefs, projection.sample),
  };
  let weights: Matrix | undefined;

  return {
    async boostsAfter(picked) {
      const inputs = stackRows(given.inputs, takeRows(projection.pool, picked));
      weights = await fitSoftmax(inputs, stackRows(given.targets, takeRows(believed, picked)), {
        start: weights,
      });
      const candidates = { inputs: projection.pool, targets: believed };
      const influence = await influences({ weights, inputs }, goal, candidates);
      // For accuracy on the pool, the student's own mistakes say more than the teacher's doubts.
      const errors = options.aim === 'pool' ? await expectedErrors(weights, candidates) : undefined;
      const spread =
        Math.sqrt(
          weightedMean(
            influence.map((value) => value * value),
            projection.quality,
          ),
        ) || 1;
      return beliefs.novelty.map((novelty, item) => {
        const known = Math.max(-LARGEST_INFLUENCE, Math.min(LARGEST_INFLUENCE, influence[item] / spread));
        const error = errors ? (1 - novelty) * (errors[item] + LEAST_ERROR) + novelty * NOVEL_ERROR : 1;
        return (
          (error * Math.exp(STEERING * ((1 - novelty) * known + novelty * NOVEL_INFLUENCE))) ** beliefs.trust
        );
      });
    },
  };
}

/** The sample's believed labels, weighed as the user's aim weighs them. */
function aimedAt({ probabilities, classWeights, knownPresence }: Beliefs, sample: number[]): Matrix {
  const rows = takeRows(probabilities, sample);
  const { columns } = rows;
  const data = rows.data.map(
    (chance, i) =>
      (chance * classWeights[i % columns] * knownPresence[sample[Math.floor(i / columns)]]) / sample.length,
  );
  return { ...rows, data };
}
