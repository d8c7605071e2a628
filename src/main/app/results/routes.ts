import { asProjectJob, type Routes } from '../routing/procedures';
import type { resultsContract } from './contract';
import { forecastOrder, learningCurveOf } from './forecast';
import { evaluateAndReport } from './report';

export const resultsRoutes: Routes<typeof resultsContract> = {
  evaluate: asProjectJob((project, _, job) => evaluateAndReport(project, job)),
  learningCurve: asProjectJob((project, _, job) => learningCurveOf(project, job)),
  forecast: asProjectJob(forecastOrder),
};
