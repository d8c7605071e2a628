// The ways to run `auto` with one of its steps taken out.
import type { Picks, Selection } from '../../src/main/selection/strategy';
import { coverDoubts, type ClassBeliefs } from '../../src/tasks/classes/learning/cover';

const believing = (change: (beliefs: ClassBeliefs) => Partial<ClassBeliefs>) => (selection: Selection) =>
  coverDoubts(selection, (beliefs) => ({ ...beliefs, ...change(beliefs) }));

export const ABLATIONS = {
  flags: (selection) =>
    coverDoubts({
      ...selection,
      flags: () => Promise.resolve({ pool: new Uint8Array(selection.pool.size), labeled: new Uint8Array() }),
    }),
  doubt: believing(({ margins }) => ({ margins: margins.map(() => 0) })),
  balance: believing(({ counts }) => ({ counts: counts.map(() => 1e6) })),
  'new classes': believing(({ novelty }) => ({ novelty: novelty.map(() => 0) })),
  trust: believing(() => ({ skill: 1 })),
} satisfies Record<string, (selection: Selection) => Promise<Picks>>;

export type Step = keyof typeof ABLATIONS;
