import { fillFolder } from '../../common/files/staged-folder';
import { UserError } from '../../common/messages/errors';
import { VENDORS } from '../../formats/vendors';
import { testIds } from '../../store/picks';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { LAPSED, lapsedAudits } from '../audit/audit-standing';
import { refreshBursts } from '../bursts/refresh-bursts';
import { folderToWrite } from '../project/write-guard';
import { modelRoutines } from '../results/model-routines';
import { isDatasetName, isVendorFormat, type ExportRequest, type Sent, type Written } from './contract';
import { requireDataset } from './datasets';
import { withDraftLock } from './departure';
import { datasetWriting, featureWriting } from './routines';
import { sendBatch } from './send-batch';

export function exportProject(project: Project, request: ExportRequest, job: Job): Promise<Sent> {
  return withDraftLock(project, job, async () => {
    const folder = await folderToWrite(project.db, request.out);
    return { ...(await exportTo(folder, project, request, job)), folder };
  });
}

async function exportTo(
  folder: string,
  project: Project,
  request: ExportRequest,
  job: Job,
): Promise<Written> {
  const { format, modelLabels = true } = request;
  if (isVendorFormat(format)) return sendBatch(project, VENDORS[format], { ...request, out: folder }, job);
  if (request.prelabels)
    throw new UserError({
      text: "Pre-labels are for a vendor's package.",
      remedy: { leaveOut: 'prelabels' },
    });
  const hasLabels = format !== 'features' && format !== 'model';
  if (hasLabels && modelLabels && lapsedAudits(project.db).length > 0)
    throw new UserError({
      text: `Nothing was exported, though it can be without the model's labels. ${LAPSED}`,
      remedy: 'autolabel',
    });
  if (isDatasetName(format)) {
    // That can need every image's features, which a dataset of one split should not wait for.
    if (requireDataset(project.db, format).needsValidation || testIds(project.db).length > 0)
      await refreshBursts(project, job);
    return fillFolder(folder, (staging) =>
      job.run(datasetWriting, { project: project.folder, format, folder: staging, modelLabels }),
    );
  }
  const { predictionWriting, modelWriting } = modelRoutines(project.db);
  const step = { features: featureWriting, predictions: predictionWriting, model: modelWriting }[format];
  if (format !== 'features') await refreshBursts(project, job);
  return fillFolder(folder, (staging) =>
    job.run(step, { project: project.folder, folder: staging, modelLabels }),
  );
}
