import { countBy } from '../../common/count-by';
import { byName } from '../../common/words';
import { describeChoice } from '../../features/choice';
import { allBatches } from '../../store/batches';
import { pendingIds } from '../../store/picks';
import { currentDecisions } from '../../store/decisions';
import { countPool } from '../../store/items';
import { labeledItems, labelSources } from '../../store/labels';
import { projectName, type Project } from '../../store/project';
import { countItems, NO_FOLDER, poolRoot, skippedFiles } from '../../store/roots';
import { countUnread, currentRevision } from '../../store/settings';
import { extractorOf } from '../../workflow/save-index';
import { projectWarnings } from '../../workflow/warnings';
import type { Status } from '../contract';
import { projectKey } from '../engine';
import { batchView } from './batches';

const WITHOUT_A_MODEL =
  'Colour, edges and texture say little of what a photo shows, so images of different things can pass for alike.';

export function statusOf({ db, folder }: Project): Status {
  // One transaction, so that the counts agree while another process writes.
  return db.transaction((): Status => {
    const labeled = labeledItems(db);
    const sources = labelSources(db);
    const { kept, excluded } = currentDecisions(db);
    const extractor = extractorOf(db);
    const classes = [...countBy(labeled, (item) => item.class)];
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
      pending: pendingIds(db).length,
      kept: kept.length,
      excluded: excluded.length,
      revision: currentRevision(db),
      classes: Object.fromEntries(classes.sort(([a], [b]) => byName(a, b))),
      skipped: skippedFiles(db),
      labelSources: sources,
      warnings: projectWarnings(db, labeled, sources),
      batches: allBatches(db).map((batch) => batchView(batch, folder)),
    };
  })();
}
