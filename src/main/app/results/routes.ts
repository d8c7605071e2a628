import { runWithBursts } from '../bursts/refresh-bursts';
import { asProjectJob, type Routes } from '../routing/procedures';
import type { resultsContract } from './contract';
import { forecastOrder } from './forecast';
import { evaluateAndReport } from './report';
import { curveFitting } from './routines';

export const resultsRoutes: Routes<typeof resultsContract> = {
  evaluate: asProjectJob((project, _, job) => evaluateAndReport(project, job)),
  learningCurve: asProjectJob((project, _, job) => runWithBursts(project, curveFitting, job)),
  forecast: asProjectJob(forecastOrder),
};
