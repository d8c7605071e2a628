import { asProjectJob, type Routes } from '../routing/procedures';
import { autolabel, withdrawModelLabels } from './autolabel';
import type { resultsContract } from './contract';
import { draftAudit } from './draft-audit';
import { forecastOrder, learningCurveOf } from './forecast';
import { evaluateAndReport } from './report';

export const resultsRoutes: Routes<typeof resultsContract> = {
  evaluate: asProjectJob((project, _, job) => evaluateAndReport(project, job)),
  learningCurve: asProjectJob((project, _, job) => learningCurveOf(project, job)),
  forecast: asProjectJob(forecastOrder),
  draftAudit: asProjectJob(draftAudit),
  autolabel: asProjectJob(autolabel),
  withdrawModelLabels: asProjectJob(withdrawModelLabels),
};
