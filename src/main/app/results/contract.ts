import { job } from '../../domain/jobs';
import { LabelOutcome } from '../../domain/labels/record';
import { AuditQuote, AuditRequest, Autolabeled, AutolabelRequest } from '../../domain/results/audit';
import { ReportedEvaluation } from '../../domain/results/evaluation';
import { AccuracyForecast, ForecastRequest, LearningCurve } from '../../domain/results/forecast';
import { InProject } from '../../domain/values/fields';

export const resultsContract = {
  /** Null if there are too few labels to train on. It brings the owner's report up to date. */
  evaluate: job(ReportedEvaluation.nullable()).input(InProject),
  /** Null if there are too few labels. */
  learningCurve: job(LearningCurve.nullable()).input(InProject),
  forecast: job(AccuracyForecast).input(ForecastRequest),
  /** Freezes a model, and makes its audit the draft. */
  draftAudit: job(AuditQuote).input(AuditRequest),
  /** Gives the labels that the latest audit certifies, and takes back any that it no longer does. `undo` undoes it. */
  autolabel: job(Autolabeled).input(AutolabelRequest),
  /** Takes back every label of a model. */
  withdrawModelLabels: job(LabelOutcome).input(AutolabelRequest),
};
