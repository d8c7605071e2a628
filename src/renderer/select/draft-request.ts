// What the controls of the Select step stand at: the saved batch, and on top of it what the user has changed since.
import {
  budgetFor,
  DEFAULT_BLOCK_SIZE,
  DEFAULT_SEED,
  sizeFor,
  type Batch,
  type Pricing,
  type Settings,
} from '../../main/api/contract';

const FIRST_BUDGET = { most: 500, shareOfPool: 0.2 };
/** A lower budget may leave the test sample this much of the batch. Beyond that, the two shrink together. */
const MOST_FOR_TESTING = 0.5;

export type Limit = { budget: number } | { money: string };

export interface DraftRequest extends Settings {
  pricing: Pricing | null;
  limit: Limit;
}

export interface Saved {
  /** The last batch that is no audit. */
  latest: Batch | undefined;
  /** If that is a draft, what its ranking costs down to each pick. */
  running: number[];
  /** How many images may be sent. */
  pool: number;
  firstStrategy: string;
}

/** `size` is how many images it comes to. */
export function requestOf(
  { latest, running, pool, firstStrategy }: Saved,
  changes: Partial<DraftRequest>,
): { request: DraftRequest; size: number } {
  const draft = latest?.state === 'draft' ? latest : undefined;
  const first = Math.min(FIRST_BUDGET.most, Math.ceil(FIRST_BUDGET.shareOfPool * pool));
  const usual = draft?.asked ?? Math.min(pool, latest?.budget ?? first);
  const request: DraftRequest = {
    strategy: firstStrategy,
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
    limit: latest?.money ? { money: latest.money } : { budget: usual },
    ...changes,
  };

  const { limit, checks } = request;
  const spending = budgetFor(limit, draft?.pricing ?? null);
  const wanted = 'budget' in limit ? limit.budget : spending ? sizeFor(running, spending) : usual;
  const size = Math.min(pool + checks, draft && !changes.limit ? draft.budget : wanted);
  if (!draft || changes.testSample !== undefined || size >= draft.budget) return { request, size };
  return { request: { ...request, testSample: sampleWithin(size, draft) }, size };
}

function sampleWithin(size: number, { budget, settings: { testSample } }: Batch): number {
  return testSample > MOST_FOR_TESTING * size
    ? Math.max(1, Math.round((testSample * size) / budget))
    : testSample;
}
