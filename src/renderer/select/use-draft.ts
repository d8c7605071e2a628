import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { DEFAULT_BLOCK_SIZE, DEFAULT_SEED, type Settings, type Status } from '../../main/api/contract';
import { api, queries, queryClient } from '../engine/client';
import { useJobs } from '../engine/jobs';

const FIRST_BUDGET = 500;

interface Wish extends Settings {
  budget: number;
}

/** The draft batch, and the changes to it that the user has asked for but that are not saved yet. */
export function useDraft({ project, pool, batches }: Status) {
  const { run } = useJobs();
  const { data: draft } = useQuery(queries.draft.queryOptions({ input: { project } }));
  const { data: strategies } = useQuery(queries.strategies.queryOptions({ staleTime: 'static' }));
  const [changes, setChanges] = useState<Partial<Wish>>({});
  const moveBudget = useMutation(
    queries.moveBudget.mutationOptions({
      // One after another, so that the last one asked for is the one that stays.
      scope: { id: 'budget' },
      onSettled: () => queryClient.invalidateQueries({ queryKey: queries.status.key() }),
    }),
  );
  if (draft === undefined || strategies === undefined) return undefined;

  const latest = batches.at(0);
  const wish: Wish = {
    strategy: strategies[0].name,
    blockSize: DEFAULT_BLOCK_SIZE,
    seed: DEFAULT_SEED,
    ...latest?.settings,
    budget: Math.min(pool, latest?.budget ?? Math.min(FIRST_BUDGET, Math.ceil(pool / 5))),
    ...changes,
  };

  async function rank(change: Partial<Wish> = {}): Promise<void> {
    const asked = { ...changes, ...change };
    setChanges(asked);
    const ranked = await run('Ranking the pool', (call) => api.select({ project, ...wish, ...change }, call));
    // The controls go back to describing the ranking in view, unless they have been moved again.
    if (ranked ?? draft) setChanges((current) => (current === asked ? {} : current));
  }

  const preview = (change: Partial<Wish>): void => setChanges({ ...changes, ...change });

  return {
    draft,
    strategies,
    wish,
    rank,
    preview,
    /** Once there is a ranking, it follows the controls. */
    change: (change: Partial<Wish>): void => {
      const { budget, ...settings } = change;
      const withinRanking =
        Object.keys(settings).length === 0 && budget !== undefined && budget <= (draft?.horizon ?? 0);
      if (draft && !withinRanking) return void rank(change);
      preview(change);
      if (withinRanking) moveBudget.mutate({ project, budget });
    },
  };
}

export type DraftControls = NonNullable<ReturnType<typeof useDraft>>;
