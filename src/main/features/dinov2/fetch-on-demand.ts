import { explain, UserError } from '../../common/messages/errors';
import { remedyOf, textOf } from '../../domain/values/message';
import type { Job } from '../../worker/routine';
import { mayDownload } from '../install-file';
import { installDinov2, titleOf } from './install';
import { publishedAs, type Recipe } from './recipe';

/** The same job, in which a routine that finds DINOv2 missing has it fetched, and runs again. */
export function fetchingDinov2(job: Job): Job {
  return {
    ...job,
    run: (step, input, receive) =>
      job.run(step, input, receive).catch(async (error: unknown) => {
        const remedy = remedyOf(explain(error));
        if (remedy !== 'setUpDinov2' && remedy !== 'setUpDinov2Base') throw error;
        await fetchDinov2(job, remedy === 'setUpDinov2Base' ? 'base' : undefined);
        return job.run(step, input, receive);
      }),
  };
}

async function fetchDinov2(job: Job, size: Recipe['size']): Promise<void> {
  const [title, { bytes }] = [titleOf(size), publishedAs({ size })];
  if (mayDownload())
    job.notify(
      `These images need ${title}, so it is downloaded, once: ${Math.round(bytes / 1e6)} MB. Nothing of yours is sent.`,
    );
  await installDinov2(undefined, job, size).catch((error: unknown) => {
    const cause = explain(error);
    // The command that failed has no option for the folder.
    const remedy =
      remedyOf(cause) === 'copyModel' ? (size ? 'copyDinov2Base' : 'copyDinov2') : 'useBuiltInFeatures';
    throw new UserError({ text: `These images need ${title}. ${textOf(cause)}`, remedy }, { cause: error });
  });
}
