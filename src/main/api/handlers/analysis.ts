import type { Project } from '../../store/project';
import { saveThreshold } from '../../store/settings';
import { runRehearsal } from '../../workflow/rehearse';
import { explainItem, similarItems } from '../../workflow/survey/explain';
import { healthOf } from '../../workflow/survey/health';
import { requireSurvey, Survey } from '../../workflow/survey/survey';
import { DEFAULT_SEED, REHEARSED_BY_DEFAULT } from '../contract';
import { mapOf, scoresOf, surveyView } from '../views/survey';
import { api, asProjectJob, inProject } from './procedures';

/** Null until there is a survey. */
function ifSurveyed<Input extends { project: string }, Result>(
  view: (project: Project, survey: Survey, input: Input) => Result,
) {
  return inProject((project, input: Input) => {
    const survey = Survey.of(project);
    return survey ? view(project, survey, input) : null;
  });
}

// These jobs write only to the cache, and take no lock: the user goes on working beside them.
export const analysis = {
  makeSurvey: api.makeSurvey.handler(
    asProjectJob(({ folder }, _, job) => job.run('survey', { project: folder })),
  ),
  survey: api.survey.handler(ifSurveyed((_, survey) => surveyView(survey))),
  health: api.health.handler(ifSurveyed(healthOf)),
  scores: api.scores.handler(inProject((project, { finding }) => scoresOf(requireSurvey(project), finding))),
  similar: api.similar.handler(inProject((project, { ids }) => similarItems(requireSurvey(project), ids))),
  explain: api.explain.handler(ifSurveyed((project, survey, { id }) => explainItem(project, survey, id))),
  compareBatch: api.compareBatch.handler(
    asProjectJob(({ folder }, _, job) => job.run('compare', { project: folder })),
  ),
  setThreshold: api.setThreshold.handler(
    inProject(({ db }, { finding, threshold }) => saveThreshold(db, finding, threshold)),
  ),

  makeMap: api.makeMap.handler(asProjectJob(({ folder }, _, job) => job.run('map', { project: folder }))),
  map: api.map.handler(ifSurveyed(mapOf)),

  rehearse: api.rehearse.handler(
    asProjectJob(
      ({ folder }, { strategies = REHEARSED_BY_DEFAULT, spoil = false, seed = DEFAULT_SEED }, job) =>
        runRehearsal({ project: folder, strategies, spoil, seed }, job),
    ),
  ),
};
