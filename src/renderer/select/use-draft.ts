import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import {
  budgetFor,
  countSendable,
  DEFAULT_BLOCK_SIZE,
  DEFAULT_SEED,
  reaches,
  sizeFor,
  type Pricing,
  type Settings,
  type Status,
} from '../../main/api/contract';
import { api, queries, refresh } from '../engine/client';
import { dismissFailure, run, showFailure } from '../engine/jobs';

const FIRST_BUDGET = 500;

type Limit = { budget: number } | { money: string };

export interface DraftRequest extends Settings {
  pricing: Pricing | null;
  limit: Limit;
}

/** The draft batch, and the changes to it that the user has asked for but that are not saved yet. */
export function useDraft({ project, batches, ...status }: Status) {
  const pool = Math.max(1, countSendable(status));
  const { data: draft } = useQuery(
    queries.draft.queryOptions({ input: { project }, select: (saved) => (saved?.audit ? null : saved) }),
  );
  const { data: strategies } = useQuery(queries.strategies.queryOptions({ staleTime: 'static' }));
  const [changes, setChanges] = useState<Partial<DraftRequest>>({});
  const moveBudget = useMutation(
    queries.moveBudget.mutationOptions({
      // One after another, so that the last one asked for is the one that stays.
      scope: { id: 'draft' },
      onError(error) {
        showFailure(error);
        setChanges({});
      },
      async onSettled(_, __, moved) {
        await refresh('status', 'explain');
        // From here on the saved budget shows, also when the command line changes it.
        setChanges(({ limit, ...others }) =>
          limit && !isSameLimit(limit, moved) ? { limit, ...others } : others,
        );
      },
    }),
  );
  const running = useMemo(() => draft?.picks.map(({ units }) => units) ?? [], [draft]);
  if (draft === undefined || strategies === undefined) return undefined;

  const latest = batches.find(({ audit }) => !audit);
  const usualBudget = Math.min(pool, latest?.budget ?? Math.min(FIRST_BUDGET, Math.ceil(pool / 5)));
  const request: DraftRequest = {
    strategy: strategies[0].name,
    options: {},
    blockSize: DEFAULT_BLOCK_SIZE,
    seed: DEFAULT_SEED,
    folderCap: null,
    testSample: 0,
    checks: 0,
    ...latest?.settings,
    // One test sample serves every later batch.
    ...(latest?.state === 'sent' && { testSample: 0, holdOutBy: undefined }),
    pricing: latest?.pricing ?? null,
    limit: latest?.money ? { money: latest.money } : { budget: usualBudget },
    ...changes,
  };

  async function rank(change: Partial<DraftRequest> = {}, { afresh = false } = {}): Promise<void> {
    const asked = { ...changes, ...change };
    setChanges(asked);
    const { limit, ...settings } = { ...request, ...change };
    const ranked = await run('Ranking the pool', (call) =>
      api.select({ project, afresh, ...settings, ...limit }, call),
    );
    // The controls go back to describing the ranking in view, unless they have been moved again. A table of prices
    // that failed stays, since the cure is in its own field.
    const mayMend = !ranked && asked.pricing?.kind === 'table';
    if ((ranked ?? draft) && !mayMend) setChanges((current) => (current === asked ? {} : current));
  }

  const preview = (change: Partial<DraftRequest>): void => setChanges({ ...changes, ...change });

  const spending = budgetFor(request.limit, draft?.pricing ?? null);
  const bought = spending && sizeFor(running, spending);

  return {
    draft,
    strategies,
    /** The most images that a batch can have. */
    most: pool + request.checks,
    request,
    /** How many images the request comes to. */
    budget:
      'budget' in request.limit
        ? Math.min(pool + request.checks, request.limit.budget)
        : (bought ?? usualBudget),
    rank,
    preview,
    /** Once there is a ranking, it follows the controls. */
    change: (change: Partial<DraftRequest>): void => {
      dismissFailure();
      const { limit, ...others } = change;
      const settled = Object.keys({ ...changes, ...others }).every((key) => key === 'limit');
      const moved = draft?.nested && limit && settled && budgetFor(limit, draft.pricing);
      const withinRanking = moved && reaches(running, moved, draft);
      if (draft && !withinRanking) return void rank(change);
      preview(change);
      if (withinRanking) moveBudget.mutate({ project, ...limit });
    },
  };
}

export type DraftControls = NonNullable<ReturnType<typeof useDraft>>;

function isSameLimit(limit: Limit, { budget, money }: { budget?: number; money?: string }): boolean {
  return 'budget' in limit ? limit.budget === budget : limit.money === money;
}
