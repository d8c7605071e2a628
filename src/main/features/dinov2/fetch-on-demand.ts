import { explain, UserError } from '../../common/messages/errors';
import { DINOV2 } from '../../domain/machine/model';
import type { Job } from '../../worker/routine';
import { mayDownload } from '../install-file';
import { installDinov2, lacksDinov2 } from './install';

const WITHOUT_NETWORK = `Without a network, copy ${DINOV2.file} of ${DINOV2.repository} into a folder, and run "labelpick setup model --from FOLDER". Or use --features builtin, which say far less of a photograph.`;

/** The same job, in which a routine that finds DINOv2 missing has it fetched, and runs again. */
export function fetchingDinov2(job: Job): Job {
  return {
    ...job,
    run: (step, input, receive) =>
      job.run(step, input, receive).catch(async (error: unknown) => {
        if (!lacksDinov2(error)) throw error;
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
  await installDinov2({ withoutNetwork: WITHOUT_NETWORK }, job).catch((error: unknown) => {
    job.signal.throwIfAborted();
    const cure = error instanceof UserError ? '' : ` ${WITHOUT_NETWORK}`;
    throw new UserError(`These images need DINOv2. ${explain(error)}${cure}`, { cause: error });
  });
}
