import { runWithBursts } from '../bursts/refresh-bursts';
import { asProjectJob, type Routes } from '../routing/procedures';
import { autolabel, withdrawModelLabels } from './autolabel';
import type { resultsContract } from './contract';
import { draftAudit } from './draft-audit';
import { forecastOrder } from './forecast';
import { evaluateAndReport } from './report';
import { curveFitting } from './routines';

export const resultsRoutes: Routes<typeof resultsContract> = {
  evaluate: asProjectJob((project, _, job) => evaluateAndReport(project, job)),
  learningCurve: asProjectJob((project, _, job) => runWithBursts(project, curveFitting, job)),
  forecast: asProjectJob(forecastOrder),
  draftAudit: asProjectJob(draftAudit),
  autolabel: asProjectJob(autolabel),
  withdrawModelLabels: asProjectJob(withdrawModelLabels),
};
