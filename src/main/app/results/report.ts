import { explain } from '../../common/messages/errors';
import type { ReportedEvaluation } from '../../domain/results/evaluation';
import { enoughImages, estimateAfter, type LearningCurve } from '../../domain/results/forecast';
import { joined, textOf } from '../../domain/values/message';
import { resultsPage, type ResultsReport } from '../../formats/reports/results-report';
import { allAudits } from '../../store/audits';
import { countPool } from '../../store/items';
import { countModelLabels, labeledSummaries } from '../../store/labels';
import { pendingIds } from '../../store/picks';
import { projectName, type Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { judgeAudit, promiseOf } from '../audit/audit-standing';
import { warningsAboutClasses } from '../audit/class-promises';
import { refreshBursts } from '../bursts/refresh-bursts';
import { unlessUnreadable } from './forecast';
import { modelRoutines } from './model-routines';
import { reportFileOf, saveReport, stampOf } from './report-file';

export async function evaluateAndReport(project: Project, job: Job): Promise<ReportedEvaluation | null> {
  const { evaluation } = await writeResults(project, job);
  return evaluation && { ...evaluation, report: reportFileOf(project) };
}

/** After a step that is saved already, which a failure here must not seem to undo. */
export async function refreshReport(
  project: Project,
  job: Job,
  extent?: { isBrief: boolean },
): Promise<void> {
  await writeResults(project, job, extent).catch((error: unknown) =>
    job.notify(joined('The report of the results is out of date.', explain(error))),
  );
}

/** Writes the owner's page of the results as they are now. */
export async function writeResults(
  project: Project,
  job: Job,
  { isBrief = false } = {},
): Promise<ResultsReport> {
  const { db, folder } = project;
  await refreshBursts(project, job);
  const stamp = stampOf(project);
  const { evaluating, curveFitting } = modelRoutines(db);
  const scoring = job.run(evaluating, { project: folder, isBrief });
  const evaluation = await (isBrief ? unlessUnreadable(scoring) : scoring);
  const curve = evaluation && (await job.run(curveFitting, { project: folder }));
  const inForce = allAudits(db).filter(({ prefix }) => prefix > 0);
  const results: ResultsReport = {
    evaluation,
    isBrief,
    forecasts:
      curve && ordersToShow(curve).map((images) => ({ images, ...estimateAfter(curve, images, undefined) })),
    enough: curve && enoughImages(curve, undefined),
    images: {
      byPeople: labeledSummaries(db).length,
      byModel: countModelLabels(db),
      pending: pendingIds(db).length,
      left: countPool(db),
    },
    promise: promiseOf(db),
    cautions: inForce.flatMap((audit) => warningsAboutClasses(db, audit, judgeAudit(db, audit))).map(textOf),
  };
  await saveReport(project, resultsPage(`${projectName(folder)}: results`, results), stamp);
  return results;
}

/** Half as many labels again as there are, as many, and twice as many. */
function ordersToShow({ unchosen, chosen, pool }: LearningCurve): number[] {
  const sizes = [0.5, 1, 2].map((share) => Math.min(pool, Math.round(share * (unchosen + chosen))));
  return [...new Set(sizes)].filter((images) => images > 0);
}
