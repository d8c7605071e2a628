import { UserError } from '../common/messages/errors';
import { DEFAULT_SUBSETS, type StrategyInfo, type StrategyOptions } from '../domain/batches/selection';
import type { Strategy } from './strategy';

export interface StrategyEntry extends Omit<StrategyInfo, 'options'> {
  /** What follows from the options that are given, for those that are not. */
  implied?(given: StrategyOptions): StrategyOptions;
  /** What its forecasts measure. */
  measure(options: StrategyOptions): 'accuracy' | 'coverage';
  /** Whether its order is the same for every budget, so that a smaller batch is the prefix of a larger one. */
  isNested(options: StrategyOptions): boolean;
  /** Strategies load on demand, so that listing them does not start TensorFlow.js. */
  load(): Promise<Strategy>;
}

const USUAL = {
  baseline: false,
  usesBlocks: true,
  defaults: {},
  measure: () => 'coverage' as const,
  gain: 'what it adds to the strategy’s own score',
  isNested: () => true,
} as const;
const BASELINE = { ...USUAL, baseline: true, usesBlocks: false };
const DULO_DEFAULTS = {
  proxy: 'logistic',
  subsets: DEFAULT_SUBSETS.deepsets,
  topK: 1,
  beta: undefined,
} as const;

/** The first is the default. */
export const STRATEGIES: StrategyEntry[] = [
  {
    ...USUAL,
    name: 'auto',
    title: 'Recommended',
    summary: 'Covers what your labels miss, and passes over damaged and repeated images.',
    defaults: { aim: 'classes', want: undefined },
    load: async () => (await import('./auto/auto')).auto,
  },
  {
    ...USUAL,
    name: 'dulo',
    title: 'Learned utility (DULO)',
    summary: 'Learns from your labels what makes a training set useful.',
    defaults: {
      utilityModel: 'coverage',
      ...DULO_DEFAULTS,
      subsets: DEFAULT_SUBSETS.coverage,
      utilityFeatures: 'principal',
    },
    implied: impliedForDulo,
    // The first release's batches name no model.
    measure: ({ utilityModel }) => (utilityModel === 'coverage' ? 'coverage' : 'accuracy'),
    gain: 'what it adds to the utility that DULO has learned',
    load: async () => (await import('./dulo/dulo')).dulo,
  },
  {
    ...USUAL,
    name: 'dulo-paper',
    title: 'DULO as published',
    summary: 'DULO with the settings of its paper. It usually loses to random.',
    defaults: { ...DULO_DEFAULTS, utilityFeatures: 'plain' },
    measure: () => 'accuracy',
    gain: 'what it adds to the predicted accuracy of its block',
    isNested: () => false,
    load: async () => (await import('./dulo/dulo-paper')).duloPaper,
  },
  {
    ...USUAL,
    name: 'facility',
    title: 'Facility location',
    summary: 'Stands in for as many uncertain images as the budget allows.',
    defaults: { solver: 'greedy' },
    isNested: ({ solver }) => solver !== 'knapsack',
    load: async () => (await import('./strategies/facility')).facility,
  },
  {
    ...BASELINE,
    name: 'fass',
    title: 'FASS',
    gain: 'how well it stands for others of its likely class',
    summary: 'Typical images of each likely class, among the most uncertain.',
    usesBlocks: true,
    load: async () => (await import('./strategies/fass')).fass,
  },
  {
    ...BASELINE,
    name: 'badge',
    title: 'BADGE',
    gain: 'how far its gradient is from those picked before',
    summary: 'Images that would move a classifier far, each in its own direction.',
    load: async () => (await import('./strategies/badge')).badge,
  },
  {
    ...BASELINE,
    name: 'glister',
    title: 'GLISTER',
    gain: 'how much its likely label would help on held-out labels',
    summary: 'Images whose likely labels would most help on held-out labels.',
    load: async () => (await import('./strategies/glister')).glister,
  },
  {
    ...BASELINE,
    name: 'margin',
    title: 'Margin',
    gain: 'how unsure the classifier is of it',
    summary: 'The images that a classifier is least sure of.',
    load: async () => (await import('./strategies/margin')).margin,
  },
  {
    ...BASELINE,
    name: 'kcenter',
    title: 'k-center',
    gain: 'its distance from all that is labeled or picked',
    summary: 'Always the image farthest from all that is labeled or picked.',
    load: async () => (await import('./strategies/kcenter')).kCenter,
  },
  {
    ...BASELINE,
    name: 'herding',
    title: 'Uncertainty Herding',
    summary: 'Covers uncertain images, within a narrow radius.',
    usesBlocks: true,
    load: async () => (await import('./strategies/herding')).herding,
  },
  {
    ...BASELINE,
    name: 'maxherding',
    title: 'MaxHerding',
    summary: 'Covers all images alike, within a wide radius. It needs no labels.',
    usesBlocks: true,
    load: async () => (await import('./strategies/herding')).maxHerding,
  },
  {
    ...BASELINE,
    name: 'typiclust',
    title: 'TypiClust',
    gain: 'how typical it is of its cluster',
    summary: 'The most typical image of each large cluster that has no label. It needs no labels.',
    isNested: () => false,
    load: async () => (await import('./strategies/typiclust')).typiClust,
  },
  {
    ...BASELINE,
    name: 'random',
    title: 'Random',
    summary: 'Needs no labels. The baseline to beat.',
    load: async () => (await import('./strategies/random')).random,
  },
];

export const STRATEGY_NAMES = STRATEGIES.map(({ name }) => name);

function impliedForDulo({
  utilityFeatures,
  utilityModel = utilityFeatures ? 'deepsets' : 'coverage',
}: StrategyOptions): StrategyOptions {
  // A batch's own options have the default in them, and can be given again.
  if (utilityModel === 'coverage' && (utilityFeatures ?? 'principal') !== 'principal')
    throw new UserError({
      text: 'Only the utility model DeepSets has a choice of features, and this one is coverage.',
      remedy: { leaveOut: 'utilityFeatures' },
    });
  return { utilityModel, subsets: DEFAULT_SUBSETS[utilityModel] };
}

export function findStrategy(name: string): StrategyEntry {
  const entry = STRATEGIES.find((candidate) => candidate.name === name);
  if (entry) return entry;
  throw new UserError(`There is no strategy "${name}". Choose one of: ${STRATEGY_NAMES.join(', ')}.`);
}

/** The given options over the strategy's defaults. One that it would ignore is a mistake. */
export function optionsFor(entry: StrategyEntry, given: StrategyOptions = {}): StrategyOptions {
  const { name, defaults } = entry;
  const set = (options: StrategyOptions) =>
    Object.entries(options).filter(([, value]) => value !== undefined);
  const [foreign] = set(given).find(([option]) => !(option in defaults)) ?? [];
  if (foreign) {
    const owners = STRATEGIES.filter((other) => foreign in other.defaults).map((other) => other.name);
    throw new UserError({
      text: `An option of ${owners.join(' and ')} was given to ${name}.`,
      remedy: { leaveOut: foreign },
    });
  }
  return Object.fromEntries([defaults, entry.implied?.(given) ?? {}, given].flatMap(set));
}
