// Batches as the contract has them.
import { isDeepStrictEqual } from 'node:util';
import { count, someOf } from '../../common/messages/words';
import type { Batch, Draft } from '../../domain/batches/batch';
import { fixedIds, heededBy, type Decisions } from '../../domain/batches/constraints';
import { costRangeOf } from '../../domain/prices/box-count';
import { moneyFor } from '../../domain/prices/pricing';
import { WILL_CERTIFY_NOTHING } from '../../domain/results/audit';
import type { Message } from '../../domain/values/message';
import { findStrategy } from '../../selection/registry';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { currentDecisions } from '../../store/decisions';
import { currentDraft, type StoredDraft } from '../../store/draft';
import { itemNamer, itemsWithIds } from '../../store/items';
import { countModelLabels } from '../../store/labels';
import { countTestImages } from '../../store/picks';
import type { Project } from '../../store/project';
import { flatPicks } from '../../store/remarks';
import { reportFile } from '../send/report';
import { describeWithheld, withheldInPool } from '../send/withheld';
import { pricedItems } from './batch-items';
import { canMoveBudget } from './settings';
import { freshDraft } from './staleness';

export function draftOf(project: Project): Draft | null {
  return project.db.transaction(() => {
    const draft = currentDraft(project.db);
    return draft ? draftView(project, draft) : null;
  })();
}

export function draftView(project: Project, draft: StoredDraft): Draft {
  const { constraints, rankedWith, fit, horizon } = draft;
  const decisionsIn = ({ kept, excluded }: Decisions): number[][] => [kept, excluded];
  return {
    ...batchView(project, draft),
    fixed: draft.audit ? draft.size : fixedIds(constraints).length,
    decidedSince: !isDeepStrictEqual(
      decisionsIn(heededBy(constraints, currentDecisions(project.db))),
      decisionsIn(rankedWith),
    ),
    fit,
    withheld: withheldInPool(project.db),
    picks: pricedItems(project.db, draft, horizon),
  };
}

function warningsAbout({ db }: Project, draft: StoredBatch): Message[] {
  const flat = flatPicks(db, draft);
  const keptHome = itemsWithIds(db, currentDraft(db)?.constraints.keptHome ?? []).map(itemNamer(db));
  return [
    ...describeWithheld(db),
    keptHome.length > 0 &&
      `The batch leaves out ${count(keptHome.length, 'kept image')} that its conditions or the rules keep home: ${someOf(keptHome)}.`,
    flat.length > 0 &&
      `The vendor would see next to nothing in ${count(flat.length, 'picture')} of this batch, though the files are not blank: ${someOf(flat)}. Convert such files yourself, or mark them Never send.`,
    draft.audit?.saves === 0 && { text: WILL_CERTIFY_NOTHING, remedy: 'loosenAudit' as const },
  ].filter((warning) => warning !== false);
}

const TEST_SAMPLE = { share: 0.2, most: 300 };

function testSampleFor(db: Database, { state, settings, size, audit }: StoredBatch): number | null {
  const isLacking =
    state === 'draft' && !audit && settings.testSample + countTestImages(db) + countModelLabels(db) === 0;
  return (isLacking && Math.min(TEST_SAMPLE.most, Math.round(TEST_SAMPLE.share * size))) || null;
}

export function batchView(project: Project, batch: StoredBatch): Batch {
  const { state, settings, pricing, units, size, agreedCost } = batch;
  return {
    ...batch,
    budget: size,
    asked: batch.budget,
    cost: agreedCost ?? (pricing && moneyFor(pricing, units)),
    costRange: costRangeOf(batch),
    report: state === 'draft' || batch.isTaken ? null : reportFile(project, batch),
    warnings: state === 'draft' ? warningsAbout(project, batch) : [],
    stale: state === 'draft' && !freshDraft(project.db),
    nested: canMoveBudget(batch),
    suggestedTestSample: testSampleFor(project.db, batch),
    measure: findStrategy(settings.strategy).measure(settings.options),
  };
}
