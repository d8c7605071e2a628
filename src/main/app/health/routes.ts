import type { Project } from '../../store/project';
import { asProjectJob, inProject, inWorker, routesOf } from '../routing/procedures';
import { mapOf, scoresOf, surveyColumns } from './columns';
import { healthContract } from './contract';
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

const api = routesOf(healthContract);

export const healthRoutes = {
  makeSurvey: api.makeSurvey.handler(asProjectJob((project, _, job) => surveyProject(project, job))),
  survey: api.survey.handler(ifSurveyed((_, survey) => surveyColumns(survey))),
  health: api.health.handler(ifSurveyed(healthOf)),
  scores: api.scores.handler(inProject((project, { finding }) => scoresOf(requireSurvey(project), finding))),
  similar: api.similar.handler(inProject((project, { ids }) => similarItems(requireSurvey(project), ids))),
  explain: api.explain.handler(ifSurveyed((project, survey, { id }) => explainItem(project, survey, id))),
  setThreshold: api.setThreshold.handler(inProject(setThreshold)),
  duplicates: api.duplicates.handler(
    inProject((project, { finding }) => duplicateGroups(project.db, requireSurvey(project), finding)),
  ),
  keepOneOfEach: api.keepOneOfEach.handler(asProjectJob(keepOneOfEach)),
  makeMap: api.makeMap.handler(inWorker(mapping)),
  map: api.map.handler(ifSurveyed(mapOf)),
};
