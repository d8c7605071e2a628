import { asProjectJob, type Routes } from '../routing/procedures';
import { autolabel, withdrawModelLabels } from './autolabel';
import type { auditContract } from './contract';
import { draftAudit } from './draft-audit';

export const auditRoutes: Routes<typeof auditContract> = {
  draftAudit: asProjectJob(draftAudit),
  autolabel: asProjectJob(autolabel),
  withdrawModelLabels: asProjectJob(withdrawModelLabels),
};
