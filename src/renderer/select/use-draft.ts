import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { budgetFor, countSendable, reaches, type Status } from '../../main/api/contract';
import { api, queries, refresh } from '../engine/client';
import { dismissFailure, run, showFailure } from '../engine/jobs';
import { requestOf, type DraftRequest, type Limit } from './draft-request';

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

  const saved = {
    latest: batches.find(({ audit }) => !audit),
    running,
    pool,
    firstStrategy: strategies[0].name,
  };
  const { request, size } = requestOf(saved, changes);

  async function rank(change: Partial<DraftRequest> = {}, { afresh = false } = {}): Promise<void> {
    const asked = { ...changes, ...change };
    setChanges(asked);
    const { limit, ...settings } = requestOf(saved, asked).request;
    // What has left the pool, or is outside the conditions, may come back, so the budget stays as it was set.
    const mayFallShort = 'where' in asked || (!asked.limit && 'budget' in limit && size < limit.budget);
    const ranked = await run('Ranking the pool', (call) =>
      api.select({ project, afresh, mayFallShort, ...settings, ...limit }, call),
    );
    // The controls go back to describing the ranking in view, unless they have been moved again. A table of prices
    // that failed stays, since the cure is in its own field.
    const left = !ranked && asked.pricing?.kind === 'table' ? { pricing: asked.pricing } : {};
    if (ranked ?? draft) setChanges((current) => (current === asked ? left : current));
  }

  const preview = (change: Partial<DraftRequest>): void => setChanges({ ...changes, ...change });

  return {
    draft,
    strategies,
    /** The most images that a batch can have. */
    most: pool + request.checks,
    request,
    /** How many images the request comes to. */
    budget: size,
    /** The prices in the controls are not those of the draft. */
    hasOtherPrices: draft !== null && changes.pricing !== undefined,
    rank,
    preview,
    /** Once there is a ranking, it follows the controls. */
    change: (change: Partial<DraftRequest>): void => {
      dismissFailure();
      const [{ limit }, asked] = [change, { ...changes, ...change }];
      const isOfLimit =
        Object.keys(asked).every((key) => key === 'limit') &&
        requestOf(saved, asked).request.testSample === draft?.settings.testSample;
      const moved = draft?.nested && limit && isOfLimit && budgetFor(limit, draft.pricing);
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
