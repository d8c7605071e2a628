import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../common/errors';
import { findStrategy } from '../../selection/catalog';
import { currentDraft, type Batch as StoredBatch } from '../../store/batches';
import { currentDecisions } from '../../store/decisions';
import type { Project } from '../../store/project';
import { rankingContext } from '../../store/ranking';
import { pricedItems } from '../../workflow/batch-items';
import { moneyFor } from '../../workflow/pricing';
import { countFixed, isNested } from '../../workflow/select';
import { reportFile } from '../../workflow/send/report';
import type { Batch, Draft, UtilityFit } from '../contract';

export function draftOf({ db, folder }: Project): Draft | null {
  return db.transaction(() => {
    const draft = currentDraft(db);
    if (!draft) return null;
    const picks = pricedItems(db, draft, draft.horizon);
    const timed = draft.pricing?.kind === 'hourly';
    const [decisions, ranking] = [currentDecisions(db), rankingContext(db)];
    const { kept, excluded } = ranking.decisions;
    return {
      ...batchView(draft, folder),
      fixed: countFixed(db, draft),
      decidedSince: !isDeepStrictEqual(decisions, { kept, excluded }),
      fit: ranking.fit as UtilityFit | null,
      picks: timed ? picks.map((pick) => ({ ...pick, totalSeconds: pick.units / 1000 })) : picks,
    };
  })();
}

export function requireDraft(project: Project): Draft {
  const draft = draftOf(project);
  if (!draft) throw new UserError('There is no draft batch. Select one first.');
  return draft;
}

export function batchView(batch: StoredBatch, folder: string): Batch {
  const { settings, pricing, units } = batch;
  return {
    ...batch,
    cost: batch.agreedCost ?? (pricing && moneyFor(pricing, units)),
    report: batch.state === 'draft' ? null : reportFile({ folder }, batch),
    nested: isNested(settings),
    measure: findStrategy(settings.strategy).measure,
  };
}
