// DULO, changed so that it learns to avoid damage and repeats. docs/method.md lists the changes.
import { createDulo, type DuloSettings } from '../utility/create-dulo';

const SHORTEST_ROUND = 100;
const ITEMS_PER_PICK = 40;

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

export const dulo = createDulo(DULO_SETTINGS);
