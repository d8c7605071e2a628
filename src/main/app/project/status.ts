import { taskOf } from '../../../tasks';
import { adviceOn } from '../../features/advice';
import { describeChoice } from '../../features/choice';
import { extractorOf } from '../../sources/features/extractor-choice';
import { isAway } from '../../sources/presence';
import { allBatches } from '../../store/batches';
import { copiesOfSettled } from '../../store/catalogue';
import { currentDecisions } from '../../store/decisions';
import { heldOutGroups } from '../../store/held-out';
import { countPool } from '../../store/items';
import { labelSources } from '../../store/label-sources';
import { countModelLabels } from '../../store/labels';
import { metadataTables } from '../../store/metadata';
import { pendingIds } from '../../store/picks';
import { predictionSource } from '../../store/predictions';
import { projectName, type Project } from '../../store/project';
import { countUnread, currentRevision, framesEvery } from '../../store/settings';
import { countItems, countItemsIn, hasRows, poolSources, skippedFiles } from '../../store/sources';
import { hasLiveStatements } from '../../store/statements';
import { promiseOf } from '../audit/audit-standing';
import { batchView } from '../draft/views';
import { projectKey } from '../engine';
import { isSample } from '../ingest/sample-answers';
import { modelTermsOf } from '../results/metric';
import { rulesOf, withheldInPool } from '../send/withheld';
import type { Status } from './contract';
import { labelTotals } from './label-totals';
import { projectWarnings } from './warnings';

export function statusOf(project: Project): Status {
  const { db, folder } = project;
  // One transaction, so that the counts agree while another process writes.
  return db.transaction((): Status => {
    const sources = labelSources(db);
    const { kept, excluded } = currentDecisions(db);
    const extractor = extractorOf(db);
    const items = countItems(db);
    const task = taskOf(db);
    const { labeled, classes, objects } = labelTotals(project);
    return {
      project: folder,
      name: projectName(folder),
      key: projectKey(folder),
      poolFolders: (hasRows(db) ? [] : poolSources(db)).map((source) => ({
        folder: source.folder,
        items: countItemsIn(db, source),
        isAway: isAway(source.folder),
      })),
      framesEvery: framesEvery(db),
      metadata: metadataTables(db),
      heldOut: heldOutGroups(db),
      hasImages: !hasRows(db),
      isSample: isSample(db),
      task: task.name,
      metric: modelTermsOf(db)?.metric ?? null,
      mayRehearse: task.metric !== undefined,
      mayOutline: task.whenOutlined !== undefined && !hasRows(db),
      mayChangeTask: !hasLiveStatements(db),
      predictions: predictionSource(db),
      features: extractor ? describeChoice(extractor) : null,
      featureAdvice: extractor ? adviceOn(extractor, items) : null,
      unread: countUnread(db),
      items,
      pool: countPool(db),
      copies: copiesOfSettled(db).length,
      labeled,
      modelLabeled: countModelLabels(db),
      promise: promiseOf(db),
      pending: pendingIds(db).length,
      kept: kept.length,
      excluded: excluded.length,
      neverSend: rulesOf(db),
      withheld: withheldInPool(db),
      revision: currentRevision(db),
      classes: Object.fromEntries(classes),
      boxes: objects && Object.fromEntries(objects),
      skipped: skippedFiles(db),
      labelSources: sources,
      warnings: projectWarnings(project, classes, sources),
      batches: allBatches(db).map((batch) => batchView(project, batch)),
    };
  })();
}
