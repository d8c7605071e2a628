import type { Project } from '../../store/project';
import { asProjectJob, inProject, inWorker, type Routes } from '../routing/procedures';
import { mapOf, scoresOf, surveyColumns } from './columns';
import type { healthContract } from './contract';
import { duplicateGroups, keepOneOfEach } from './duplicates';
import { explainItem, similarItems } from './explain';
import { healthOf } from './health';
import { mapping } from './routines';
import { requireSurvey, setThreshold, Survey } from './survey';
import { surveyProject } from './survey-project';

/** Null until there is a survey. */
function ifSurveyed<Input, Result>(view: (project: Project, survey: Survey, input: Input) => Result) {
  return inProject((project, input: Input) => {
    const survey = Survey.of(project);
    return survey ? view(project, survey, input) : null;
  });
}

export const healthRoutes: Routes<typeof healthContract> = {
  makeSurvey: asProjectJob((project, _, job) => surveyProject(project, job)),
  survey: ifSurveyed((_, survey) => surveyColumns(survey)),
  health: ifSurveyed(healthOf),
  scores: inProject((project, { finding }) => scoresOf(requireSurvey(project), finding)),
  similar: inProject((project, { ids }) => similarItems(requireSurvey(project), ids)),
  explain: ifSurveyed((project, survey, { id }) => explainItem(project, survey, id)),
  setThreshold: inProject(setThreshold),
  duplicates: inProject((project, { finding }) =>
    duplicateGroups(project.db, requireSurvey(project), finding),
  ),
  keepOneOfEach: asProjectJob(keepOneOfEach),
  makeMap: inWorker(mapping),
  map: ifSurveyed(mapOf),
};
