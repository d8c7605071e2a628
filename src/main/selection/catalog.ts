import { UserError } from '../common/errors';
import type { Strategy } from './strategy';

export interface CatalogEntry {
  name: string;
  title: string;
  summary: string;
  usesBlocks: boolean;
  /** Strategies load on demand, so that listing them does not start TensorFlow.js. */
  load(): Promise<Strategy>;
}

/** The first is the default. */
export const CATALOG: CatalogEntry[] = [
  {
    name: 'dulo',
    title: 'Learned utility (DULO)',
    summary: 'Learns from your labels what makes a training set useful.',
    usesBlocks: true,
    load: async () => (await import('./dulo')).dulo,
  },
  {
    name: 'random',
    title: 'Random',
    summary: 'Needs no labels. The baseline to beat.',
    usesBlocks: false,
    load: async () => (await import('./random')).random,
  },
];

export function findStrategy(name: string): CatalogEntry {
  const entry = CATALOG.find((candidate) => candidate.name === name);
  if (entry) return entry;
  const names = CATALOG.map((candidate) => candidate.name).join(', ');
  throw new UserError(`There is no strategy "${name}". Choose one of: ${names}.`);
}
