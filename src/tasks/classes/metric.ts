import type { Metric } from '../../main/analysis/results/metric';

/** Accuracy. A class is scored by its recall. */
export const metric: Metric = {
  words: { name: 'accuracy', unit: 'images' },
  credit: ([truth], [given]) => Number(truth === given),
  hasPartCredit: false,
  ofClass: (members) => members,
};
