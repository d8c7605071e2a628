import { asProjectJob, routesOf } from '../routing/procedures';
import { autolabel, withdrawModelLabels } from './autolabel';
import { resultsContract } from './contract';
import { draftAudit } from './draft-audit';
import { forecastOrder, learningCurveOf } from './forecast';
import { evaluateAndReport } from './report';

const api = routesOf(resultsContract);

export const resultsRoutes = {
  evaluate: api.evaluate.handler(asProjectJob((project, _, job) => evaluateAndReport(project, job))),
  learningCurve: api.learningCurve.handler(asProjectJob((project, _, job) => learningCurveOf(project, job))),
  forecast: api.forecast.handler(asProjectJob(forecastOrder)),
  draftAudit: api.draftAudit.handler(asProjectJob(draftAudit)),
  autolabel: api.autolabel.handler(asProjectJob(autolabel)),
  withdrawModelLabels: api.withdrawModelLabels.handler(asProjectJob(withdrawModelLabels)),
};
