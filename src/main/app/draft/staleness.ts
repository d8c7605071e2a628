// A draft is stale when what it was made from is no longer so. Nothing marks it; an undo can make it current again.
import { isDeepStrictEqual } from 'node:util';
import { keyOf } from '../../common/digest';
import { fileFingerprint } from '../../common/files/file-fingerprint';
import { UserError } from '../../common/messages/errors';
import { heededBy } from '../../domain/batches/constraints';
import type { Pricing } from '../../domain/prices/pricing';
import { joined } from '../../domain/values/message';
import { clearancesOf } from '../../sources/attributes/clearances';
import { changedTableBehind } from '../../sources/attributes/picture-test';
import { allBatches, findBatch, type StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { currentDecisions, neverSent } from '../../store/decisions';
import { currentDraft, requireDraft, type StoredDraft } from '../../store/draft';
import { holdingBatches } from '../../store/held-out';
import { stateOfLabels } from '../../store/labels';
import { stateOfMetadata } from '../../store/metadata';
import { pendingIds } from '../../store/picks';
import { predictionSource } from '../../store/predictions';
import { recordedExtractor, taskName } from '../../store/settings';
import { stateOfSources } from '../../store/sources';
import { describeDoubts } from '../send/withheld';

/** A fingerprint of the items, their features, the labels, what is out for labeling, and what the rules keep home. */
export function currentInputs(db: Database): string {
  const cleared = clearancesOf(db);
  return keyOf(
    stateOfSources(db),
    recordedExtractor(db),
    stateOfLabels(db),
    pendingIds(db),
    taskName(db),
    predictionSource(db)?.content,
    stateOfMetadata(db),
    holdingBatches(db),
    ...(cleared ? [cleared.fingerprint] : []),
  );
}

/** What a new draft is made from. The window may make an edit before it is saved, which its plan would not know of. */
export function snapshotOf(db: Database, pricing: Pricing | null) {
  const [inputs, prices, decisions] = [currentInputs(db), pricesFingerprint(pricing), currentDecisions(db)];
  const isCurrent = (): boolean =>
    inputs === currentInputs(db) && isDeepStrictEqual(decisions, currentDecisions(db));
  return { inputs, prices, decisions, isCurrent };
}

/** Null without a table. One that cannot be found has not changed, as far as anyone can tell. */
function pricesFingerprint(pricing: Pricing | null): string | null {
  return pricing?.kind === 'table' ? fileFingerprint(pricing.file) : null;
}

/** What has changed since it was selected, if anything has. */
function whyStale(db: Database, draft: StoredDraft): string | undefined {
  const { kept, excluded, checks } = draft.constraints;
  const decisions = heededBy(draft.constraints, currentDecisions(db));
  if (draft.inputs !== currentInputs(db) || !isDeepStrictEqual({ kept, excluded }, decisions))
    return clearancesOf(db)
      ? 'The pool, the labels or what the rules keep home have changed'
      : 'The pool or the labels have changed';
  const table = changedTableBehind(db, draft.settings.where);
  if (table) return `${table} has changed`;
  const barred = checks.length > 0 && neverSent(db);
  if (barred && checks.some((id) => barred.has(id))) return 'A check image has been excluded';
  const prices = draft.prices && pricesFingerprint(draft.pricing);
  return prices && prices !== draft.prices ? 'The table of prices has changed' : undefined;
}

export function freshDraft(db: Database): StoredDraft | undefined {
  const draft = currentDraft(db);
  return draft && !whyStale(db, draft) ? draft : undefined;
}

/** By default, the latest. */
export function batchToSend(db: Database, id: number | undefined): StoredBatch {
  const batch = id === undefined ? allBatches(db).at(0) : findBatch(db, id);
  if (!batch) throw new UserError('There is no batch to export. Select one first.');
  if (batch.state === 'cancelled') throw new UserError(`Batch ${batch.id} was cancelled. Select a new one.`);
  const change = batch.state === 'draft' && whyStale(db, requireDraft(db));
  if (change)
    throw new UserError(
      joined(`${change} since this batch was selected. Select again.`, ...describeDoubts(db)),
    );
  return batch;
}
