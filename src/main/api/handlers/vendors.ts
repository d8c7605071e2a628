import { allDeliveries } from '../../store/deliveries';
import { withJobLock } from '../../store/job-lock';
import { checkResults } from '../../workflow/inputs';
import { receive, undoDelivery } from '../../workflow/receive/receive';
import { conflictsAmong } from '../../workflow/receive/standing';
import { accountsOf } from '../../workflow/receive/ledger';
import { writeRework } from '../../workflow/receive/write-rework';
import { sendBatch } from '../../workflow/send/send-batch';
import { sendDataset } from '../../workflow/send/send-dataset';
import { DEFAULT_EXAMPLES, type Sent } from '../contract';
import { api, asProjectJob, inProject } from './procedures';

export const vendors = {
  export: api.export.handler(
    asProjectJob(
      (
        project,
        { format, jobs = 1, examples = DEFAULT_EXAMPLES, classes = [], ...request },
        job,
      ): Promise<Sent> =>
        format === 'dataset'
          ? sendDataset(project, request.out, job)
          : sendBatch(project, { ...request, format, jobs, examples, classes }, job),
    ),
  ),
  receive: api.receive.handler(
    asProjectJob(async ({ db, folder }, { file, dryRun }, job) => {
      job.stage('Reading the labels');
      const { location, listed } = await checkResults(file);
      return withJobLock(folder, job, () => receive(db, location, listed, { dryRun }));
    }),
  ),
  undoDelivery: api.undoDelivery.handler(
    asProjectJob(({ db, folder }, { delivery }, job) =>
      withJobLock(folder, job, () => undoDelivery(db, delivery)),
    ),
  ),
  ledger: api.ledger.handler(
    inProject(({ db }) =>
      db.transaction(() => ({
        batches: accountsOf(db),
        deliveries: allDeliveries(db),
        conflicts: conflictsAmong(db),
      }))(),
    ),
  ),
  saveRework: api.saveRework.handler(asProjectJob(({ db }, { out, batch }) => writeRework(db, out, batch))),
};
