import { asProjectJob, inProject, type Routes } from '../routing/procedures';
import { cancelBatch } from './cancel';
import { previewContents } from './contents';
import type { sendContract } from './contract';
import { exportProject } from './export';
import { formatsOnOffer } from './offer';
import { clearanceColumn } from './withheld';

export const sendRoutes: Routes<typeof sendContract> = {
  clearances: inProject(clearanceColumn),
  formatsOnOffer: inProject(formatsOnOffer),
  packageContents: inProject(previewContents),
  export: asProjectJob(exportProject),
  cancelBatch: asProjectJob(cancelBatch),
};
