// What the benchmark runs. The seeds are as many as two cores manage in about two hours.
import { cross, range } from 'd3-array';
import { STRATEGIES } from '../../src/main/selection/registry';
import type { DatasetName } from './datasets';
import { SCENARIOS, type ScenarioName } from './scenarios';
import type { TargetName } from './targets';
import type { Method, Setting } from './trial';

export interface Run {
  setting: Setting;
  method: Method;
  target: TargetName;
}

/** Methods in one setting, over seeds. Each is compared with the random batches of the same seeds. */
export interface Comparison {
  setting: Omit<Setting, 'seed'>;
  seeds: number;
  methods: Method[];
  target: TargetName;
}

export const SEEDS = {
  mnist: 10,
  usps: 5,
  cifar10: 3,
  australian: 10,
  fashion: 3,
  trashnet: 5,
} satisfies Partial<Record<DatasetName, number>>;
export const RIVALS = STRATEGIES.map(({ name }) => name).filter((name) => name !== 'random');
export const POOL_AIM: Method = { strategy: 'auto', options: { aim: 'pool' } };

const named = (strategies: string[]): Method[] => strategies.map((strategy) => ({ strategy }));

export const MAIN: Comparison[] = cross(
  Object.keys(SEEDS) as (keyof typeof SEEDS)[],
  Object.keys(SCENARIOS) as ScenarioName[],
)
  .filter(([dataset, scenario]) => dataset !== 'australian' || scenario === 'clean')
  .map(([dataset, scenario]) => ({
    setting: { dataset, scenario },
    seeds: SEEDS[dataset],
    methods: [...named([...RIVALS, 'optimal']), ...(scenario === 'long tail' ? [POOL_AIM] : [])],
    target: 'logistic',
  }));

/** The whole pool in one block. */
export const ONE_BLOCK: Method = { strategy: 'auto', blockSize: 20_000 };

export const PRETRAINED: Comparison[] = [
  ...cross(['trashnet dinov2', 'cifar10 dinov2'] as const, ['clean', 'imbalanced', 'noisy'] as const),
  ['cifar10 dinov2 20k', 'clean'] as const,
].map(([dataset, scenario]) => ({
  setting: { dataset, scenario },
  seeds: 3,
  methods: named([...RIVALS, 'optimal']),
  target: 'logistic',
}));

/** A difference this small needs more seeds than the rivals can be given. */
export const BLOCKS: Comparison = {
  setting: { dataset: 'cifar10 dinov2 20k', scenario: 'clean' },
  seeds: 10,
  methods: [{ strategy: 'auto' }, ONE_BLOCK],
  target: 'logistic',
};

export const OTHER_TARGETS: Comparison[] = (['imbalanced', 'noisy'] as const).flatMap(
  (scenario): Comparison[] => {
    const methods = named(['auto', 'dulo', 'facility', 'badge']);
    return [
      { setting: { dataset: 'mnist', scenario }, seeds: 4, methods, target: 'lenet' },
      { setting: { dataset: 'usps', scenario }, seeds: 5, methods, target: 'svm' },
      { setting: { dataset: 'cifar10', scenario }, seeds: 2, methods, target: 'cnn' },
    ];
  },
);

/** The paper's, on its noisy MNIST. */
export const ABLATIONS: Comparison[] = [undefined, 100, 200, 1000].map((labeled) => ({
  setting: { dataset: 'mnist', scenario: 'noisy', ...(labeled && { labeled }) },
  seeds: 4,
  methods: [
    ...named(['dulo', 'auto']),
    ...(labeled
      ? []
      : [
          ...[250, 500, 1000].map((subsets) => ({ strategy: 'dulo', options: { subsets } })),
          ...[100, 300, 600].map((blockSize) => ({ strategy: 'dulo', blockSize })),
          ...[1000, 1500].map((beta) => ({ strategy: 'dulo', options: { beta } })),
        ]),
  ],
  target: 'logistic',
}));

/** A random batch's luck is half the noise in a gain, so several are averaged where that is cheap. */
export function baselinesFor(target: TargetName): Method[] {
  return range(target === 'logistic' ? 3 : 1).map((repeat) => ({ strategy: 'random', repeat }));
}

export function runsOf({ setting, seeds, methods, target }: Comparison): Run[] {
  return cross(range(seeds), [...baselinesFor(target), ...methods], (seed, method) => ({
    setting: { ...setting, seed },
    method,
    target,
  }));
}
