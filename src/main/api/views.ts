import { rollups } from 'd3-array';
import { UserError } from '../common/errors';
import { describeChoice } from '../features/choice';
import { DINOV2, hasDinov2 } from '../features/dinov2/install';
import { findStrategy } from '../selection/catalog';
import { allBatches, countPending, currentDraft, type Batch as StoredBatch } from '../store/batches';
import { countPool } from '../store/items';
import { countMissingLabeled, labeledItems, labelSources } from '../store/labels';
import { projectName, type Project } from '../store/project';
import { countItems, NO_FOLDER, poolRoot, skippedFiles } from '../store/roots';
import { countUnread } from '../store/settings';
import { pricedItems } from '../workflow/batch-items';
import { labelWarnings } from '../workflow/label-warnings';
import { moneyFor } from '../workflow/pricing';
import { extractorOf } from '../workflow/save-index';
import { isNested } from '../workflow/select';
import type { Batch, Draft, Model, Status } from './contract';
import { projectKey } from './engine';

const WITHOUT_A_MODEL =
  'Colour, edges and texture say little of what a photo shows, so images of different things can pass for alike.';

export function statusOf({ db, folder }: Project): Status {
  // One transaction, so that the counts agree while another process writes.
  return db.transaction((): Status => {
    const labeled = labeledItems(db);
    const sources = labelSources(db);
    const extractor = extractorOf(db);
    const classes = rollups(
      labeled,
      ({ length }) => length,
      (item) => item.class,
    );
    return {
      project: folder,
      name: projectName(folder),
      key: projectKey(folder),
      poolFolder: poolRoot(db)?.folder || null,
      hasImages: poolRoot(db)?.folder !== NO_FOLDER,
      features: extractor ? describeChoice(extractor) : null,
      featureAdvice: extractor?.kind === 'descriptor' ? WITHOUT_A_MODEL : null,
      unread: countUnread(db),
      items: countItems(db),
      pool: countPool(db),
      labeled: labeled.length,
      pending: countPending(db),
      classes: Object.fromEntries(classes.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))),
      skipped: skippedFiles(db),
      labelSources: sources,
      warnings: labelWarnings(labeled, sources, countMissingLabeled(db)),
      batches: allBatches(db).map(batchView),
    };
  })();
}

export function draftOf({ db }: Project): Draft | null {
  return db.transaction(() => {
    const draft = currentDraft(db);
    if (!draft) return null;
    const picks = pricedItems(db, draft, draft.horizon);
    const timed = draft.pricing?.kind === 'hourly';
    return {
      ...batchView(draft),
      picks: timed ? picks.map((pick) => ({ ...pick, totalSeconds: pick.units / 1000 })) : picks,
    };
  })();
}

export function requireDraft(project: Project): Draft {
  const draft = draftOf(project);
  if (!draft) throw new UserError('There is no draft batch. Select one first.');
  return draft;
}

function batchView(batch: StoredBatch): Batch {
  const { settings, pricing, units } = batch;
  return {
    ...batch,
    cost: pricing && moneyFor(pricing, units),
    nested: isNested(settings),
    measure: findStrategy(settings.strategy).measure,
  };
}

export function modelView(): Model {
  return { ...DINOV2, installed: hasDinov2() };
}
