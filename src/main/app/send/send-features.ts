import { fillFolder } from '../../common/staged-folder';
import type { Sent } from '../../domain/order';
import { withJobLock } from '../../store/job-lock';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { folderToWrite } from '../project/write-guard';
import { featureWriting } from './routines';

/** Writes every item's features, in the form that `--features` reads. */
export function sendFeatures(project: Project, out: string, job: Job): Promise<Sent> {
  return withJobLock(project.folder, job, async () => {
    const folder = await folderToWrite(project.db, out);
    let written = { images: 0, warnings: [] as string[] };
    await fillFolder(folder, async (staging) => {
      written = await job.run(featureWriting, { project: project.folder, folder: staging });
    });
    return { ...written, folder };
  });
}
