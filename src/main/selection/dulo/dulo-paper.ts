// DULO with the settings of Wang, Chen, Jia. They leave the subsets' sizes and the epochs open.
import { expectedItems } from '../cost/costs';
import { createDulo } from './create-dulo';

export const duloPaper = createDulo({
  sampling: {
    count: 4000,
    smallest: 20,
    concentration: [80, 100],
    corruptedShare: 0,
    repeatedShare: 0,
    topK: 1,
  },
  proxy: 'logistic',
  utilityFeatures: 'plain',
  training: {
    width: 128,
    pooling: 'sum',
    standardised: false,
    learningRate: 1e-5,
    batchSize: 32,
    epochs: 10,
    patience: 4,
  },
  copiesLast: false,
  // Each block's whole share of the budget is one set.
  picksPerRound: ({ blocks, selection: { budget, costs, pool } }) =>
    Math.ceil(expectedItems(budget, costs, pool.size) / blocks.length),
});
