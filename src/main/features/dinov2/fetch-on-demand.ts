import { explain, UserError } from '../../common/messages/errors';
import { DINOV2 } from '../../domain/machine/model';
import { remedyOf, textOf } from '../../domain/values/message';
import type { Job } from '../../worker/routine';
import { mayDownload } from '../install-file';
import { installDinov2 } from './install';

/** The same job, in which a routine that finds DINOv2 missing has it fetched, and runs again. */
export function fetchingDinov2(job: Job): Job {
  return {
    ...job,
    run: (step, input, receive) =>
      job.run(step, input, receive).catch(async (error: unknown) => {
        if (remedyOf(explain(error)) !== 'setUpDinov2') throw error;
        await fetchDinov2(job);
        return job.run(step, input, receive);
      }),
  };
}

async function fetchDinov2(job: Job): Promise<void> {
  if (mayDownload())
    job.notify(
      `These images need DINOv2, so it is downloaded, once: ${Math.round(DINOV2.bytes / 1e6)} MB. Nothing of yours is sent.`,
    );
  await installDinov2(undefined, job).catch((error: unknown) => {
    const cause = explain(error);
    // The command that failed has no option for the folder.
    const remedy = remedyOf(cause) === 'copyModel' ? 'copyDinov2' : 'useBuiltInFeatures';
    throw new UserError({ text: `These images need DINOv2. ${textOf(cause)}`, remedy }, { cause: error });
  });
}
