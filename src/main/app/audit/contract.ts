import { job } from '../../domain/jobs';
import { LabelOutcome } from '../../domain/labels/record';
import { AuditQuote, AuditRequest, Autolabeled, AutolabelRequest } from '../../domain/results/audit';

export const auditContract = {
  /** Freezes a model, and makes its audit the draft. */
  draftAudit: job(AuditQuote).input(AuditRequest),
  /** Gives the labels that the latest audit certifies, and takes back any that it no longer does. `undo` undoes it. */
  autolabel: job(Autolabeled).input(AutolabelRequest),
  /** Takes back every label of a model. */
  withdrawModelLabels: job(LabelOutcome).input(AutolabelRequest),
};
