// DULO, with a choice of utility model. docs/method.md lists how each differs from the paper's.
import type { Strategy } from '../strategy';
import { createDulo, type DuloSettings } from './create-dulo';
import { learnedCoverage } from './learned-coverage';

const SHORTEST_ROUND = 100;
const ITEMS_PER_PICK = 40;

/** For DeepSets. */
export const DULO_SETTINGS: DuloSettings = {
  sampling: {
    count: 4000,
    smallest: 20,
    concentration: [0.3, 100],
    corruptedShare: 0.5,
    repeatedShare: 0.3,
    topK: 1,
  },
  proxy: 'logistic',
  utilityFeatures: 'principal',
  training: {
    width: 128,
    pooling: 'mean',
    standardised: true,
    learningRate: 2e-3,
    batchSize: 128,
    epochs: 10,
    patience: 4,
  },
  copiesLast: true,
  // As many as a block of the usual size tries, so that a larger one is as choosy without scoring more.
  mostCandidates: 231,
  // A large block has longer rounds, and so fewer candidates a pick, within the sizes that the model has seen.
  picksPerRound: ({ blocks, model }) =>
    Math.max(SHORTEST_ROUND, Math.min(model.sizes.largest, Math.ceil(blocks[0].length / ITEMS_PER_PICK))),
};

const MODELS = { coverage: learnedCoverage, deepsets: createDulo(DULO_SETTINGS) };

export const dulo: Strategy = (selection) => MODELS[selection.options.utilityModel ?? 'coverage'](selection);
