import { asProjectJob, inProject, routesOf } from '../routing/procedures';
import { cancelBatch } from './cancel';
import { previewContents } from './contents';
import { sendContract } from './contract';
import { exportProject } from './export';
import { formatsOnOffer } from './offer';
import { clearanceColumn } from './withheld';

const api = routesOf(sendContract);

export const sendRoutes = {
  clearances: api.clearances.handler(inProject(clearanceColumn)),
  formatsOnOffer: api.formatsOnOffer.handler(inProject(formatsOnOffer)),
  packageContents: api.packageContents.handler(inProject(previewContents)),
  export: api.export.handler(asProjectJob(exportProject)),
  cancelBatch: api.cancelBatch.handler(asProjectJob(cancelBatch)),
};
