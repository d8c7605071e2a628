import { existsSync } from 'node:fs';
import { UserError } from '../common/errors';
import { inTransaction } from '../store/database';
import { withJobLock } from '../store/job-lock';
import { deleteLabelSource, labelSources } from '../store/labels';
import type { Project } from '../store/project';
import { NO_FOLDER, poolRoot } from '../store/roots';
import { noteChange } from '../store/settings';
import { addLabels } from './add-labels';
import { addPool, addRows } from './add-pool';
import { checkLabels, checkPool, type Inputs } from './inputs';
import { extractorOf } from './save-index';
import type { Job } from './tasks';

/** Adds a pool, its features and labels, or brings them up to date. */
export function add(project: Project, { pool, labels, features }: Inputs, job: Job): Promise<void> {
  return withJobLock(project.folder, job, async () => {
    const current = poolRoot(project.db)?.folder;
    const folder = pool ?? (features && current);
    if (current === NO_FOLDER && (folder || (features && features.wish !== 'file'))) {
      throw new UserError(
        "This project's items are rows of features, with no images. Start another project for images.",
      );
    }
    if (folder) await addPool(project, { folder, features }, job);
    else if (features?.wish === 'file') await addRows(project, features.file, job);
    else if (features && labels.length === 0)
      throw new UserError('Features need images to describe. Add a pool too (--pool).');
    for (const input of labels)
      await addLabels(
        project,
        input,
        { features: folder ? undefined : features, poolIsFresh: Boolean(folder) },
        job,
      );
  });
}

/** The project's own inputs, to scan them again. Labels or features whose file is gone stay as they are. */
export async function ownInputs({ db }: Project): Promise<Inputs> {
  const folder = poolRoot(db)?.folder;
  const extractor = extractorOf(db);
  const sources = labelSources(db).filter(
    ({ kind, location }) => (kind === 'folder' || kind === 'table') && existsSync(location),
  );
  const rows =
    folder === NO_FOLDER && extractor?.kind === 'imported' && existsSync(extractor.file)
      ? extractor.file
      : undefined;
  return {
    pool: folder ? await checkPool(folder) : undefined,
    features: rows ? { wish: 'file', file: rows } : undefined,
    labels: await Promise.all(sources.map(({ location }) => checkLabels(location))),
  };
}

export function removeLabels(project: Project, sourceId: number, job: Job): Promise<void> {
  return withJobLock(project.folder, job, () =>
    inTransaction(project.db, () => {
      deleteLabelSource(project.db, sourceId);
      noteChange(project.db);
    }),
  );
}
