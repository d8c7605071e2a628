import { UserError } from '../../common/errors';
import { fillFolder } from '../../common/staged-folder';
import { byName } from '../../common/words';
import { classFolders, datasetDocuments } from '../../formats/imagefolder';
import { withJobLock } from '../../store/job-lock';
import { labeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import { NO_FOLDER } from '../../store/roots';
import { exportKeys } from '../../store/settings';
import type { Job } from '../tasks';
import { destination, writeDocuments } from './destination';

/** Writes all labeled images as a dataset, with the test sample apart. Nothing is frozen. */
export function sendDataset(
  project: Project,
  out: string,
  job: Job,
): Promise<{ images: number; folder: string }> {
  const { db } = project;
  return withJobLock(project.folder, job, async () => {
    const [items, folder, keyOf] = [labeledItems(db), destination(db, out), exportKeys(db)];
    if (items.length === 0)
      throw new UserError('This project has no labels yet, so there is no dataset to export.');
    const folders = classFolders([...new Set(items.map((item) => item.class))].sort(byName));
    const entries = items.map((item) => ({
      ...item,
      split: item.isTest ? ('test' as const) : ('train' as const),
    }));

    await fillFolder(folder, async (staging) => {
      const images = entries.map((item) => ({
        item,
        stem: `${item.split}/${folders.get(item.class)}/${keyOf(item.id)}`,
      }));
      const files = items[0].folder === NO_FOLDER ? [] : await job.run('pack', { folder: staging, images });
      await writeDocuments(
        staging,
        datasetDocuments(
          entries.map((item, place) => ({ ...item, file: files[place] ?? '' })),
          folders,
        ),
      );
    });
    return { images: items.length, folder };
  });
}
