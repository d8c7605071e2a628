import { rollups } from 'd3-array';
import { UserError } from '../common/errors';
import { describeChoice } from '../features/choice';
import { allBatches, countPending, currentDraft, rankedItems } from '../store/batches';
import { countPool } from '../store/items';
import { countMissingLabeled, labeledItems, labelSources } from '../store/labels';
import { projectName, type Project } from '../store/project';
import { countItems, poolRoot, skippedFiles } from '../store/roots';
import { extractorOf } from '../workflow/add';
import { labelWarnings } from '../workflow/label-warnings';
import type { Draft, Status } from './contract';
import { projectKey } from './engine';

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
      poolFolder: poolRoot(db)?.folder ?? null,
      features: extractor ? describeChoice(extractor) : null,
      items: countItems(db),
      pool: countPool(db),
      labeled: labeled.length,
      pending: countPending(db),
      classes: Object.fromEntries(classes.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))),
      skipped: skippedFiles(db),
      labelSources: sources,
      warnings: labelWarnings(labeled, sources, countMissingLabeled(db)),
      batches: allBatches(db),
    };
  })();
}

export function draftOf({ db }: Project): Draft | null {
  return db.transaction(() => {
    const draft = currentDraft(db);
    return draft ? { ...draft, picks: rankedItems(db, draft.id, draft.horizon) } : null;
  })();
}

export function requireDraft(project: Project): Draft {
  const draft = draftOf(project);
  if (!draft) throw new UserError('There is no draft batch. Select one first.');
  return draft;
}
