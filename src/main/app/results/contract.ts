import { job } from '../../domain/jobs';
import { ReportedEvaluation } from '../../domain/results/evaluation';
import { AccuracyForecast, ForecastRequest, LearningCurve } from '../../domain/results/forecast';
import { InProject } from '../../domain/values/fields';

export const resultsContract = {
  /** Null if there are too few labels to train on. It brings the owner's report up to date. */
  evaluate: job(ReportedEvaluation.nullable()).input(InProject),
  /** Null if there are too few labels. */
  learningCurve: job(LearningCurve.nullable()).input(InProject),
  forecast: job(AccuracyForecast).input(ForecastRequest),
};
