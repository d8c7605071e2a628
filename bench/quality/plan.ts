// What the benchmark runs. The seeds are as many as two cores manage in about an hour.
import { cross, range } from 'd3-array';
import type { DatasetName } from './datasets';
import type { ScenarioName } from './scenarios';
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

const SEEDS: Partial<Record<DatasetName, number>> = {
  mnist: 3,
  australian: 10,
  usps: 3,
  cifar10: 3,
  fashion: 3,
  trashnet: 3,
};

export const AUTO: Method = { strategy: 'auto' };
export const named = (...strategies: string[]): Method[] => strategies.map((strategy) => ({ strategy }));

export function comparisonsOf(
  datasets: readonly DatasetName[],
  scenarios: readonly ScenarioName[],
  methods: Method[],
  labeled?: number,
): Comparison[] {
  return cross(datasets, scenarios, (dataset, scenario) => ({
    setting: { dataset, scenario, ...(labeled !== undefined && { labeled }) },
    seeds: SEEDS[dataset] ?? 5,
    methods,
    target: 'logistic',
  }));
}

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
