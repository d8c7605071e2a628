import type { Project } from '../../store/project';
import { saveThreshold } from '../../store/settings';
import { runWithBursts } from '../bursts/refresh-bursts';
import { objectChecking } from '../objects/routines';
import { asProjectJob, inProject, inWorker, type Routes } from '../routing/procedures';
import { mapOf, scoresOf, surveyColumns } from './columns';
import type { healthContract } from './contract';
import { duplicateGroups, keepOneOfEach } from './duplicates';
import { explainItem, similarItems } from './explain';
import { healthOf } from './health';
import { mapping, surveying } from './routines';
import { requireSurvey, Survey } from './survey';

/** Null until there is a survey. */
function ifSurveyed<Input, Result>(view: (project: Project, survey: Survey, input: Input) => Result) {
  return inProject((project, input: Input) => {
    const survey = Survey.of(project);
    return survey ? view(project, survey, input) : null;
  });
}

export const healthRoutes: Routes<typeof healthContract> = {
  makeSurvey: asProjectJob((project, _, job) => runWithBursts(project, surveying, job)),
  checkObjects: asProjectJob((project, _, job) => runWithBursts(project, objectChecking, job)),
  survey: ifSurveyed((_, survey) => surveyColumns(survey)),
  health: ifSurveyed(healthOf),
  scores: inProject((project, { finding }) => scoresOf(project, requireSurvey(project), finding)),
  similar: inProject((project, { ids }) => similarItems(requireSurvey(project), ids)),
  explain: ifSurveyed((project, survey, { id }) => explainItem(project, survey, id)),
  setThreshold: inProject(({ db }, { finding, threshold }) => saveThreshold(db, finding, threshold)),
  duplicates: inProject((project, { finding }) =>
    duplicateGroups(project.db, requireSurvey(project), finding),
  ),
  keepOneOfEach: asProjectJob(keepOneOfEach),
  makeMap: inWorker(mapping),
  map: ifSurveyed(mapOf),
};
