import { oc } from '@orpc/contract';
import { z } from 'zod';
import { FindingName } from '../../domain/items/findings';
import { DuplicateFinding, Explanation, Health, SurveyColumns } from '../../domain/items/health';
import { job } from '../../domain/jobs';
import { Column, Id, InProject } from '../../domain/values/fields';

export const healthContract = {
  /** Brings up to date what the survey's views read. The result changes when the map has to. */
  makeSurvey: job(z.string()).input(InProject),
  /** Looks for objects that are missing, of the wrong class or loose. False if there are too few labels for that. */
  checkObjects: job(z.boolean()).input(InProject),
  survey: oc.input(InProject).output(SurveyColumns.nullable()),
  health: oc.input(InProject).output(Health.nullable()),
  /** Float32, by item id. NaN where it does not apply. */
  scores: oc.input(InProject.extend({ finding: FindingName })).output(Column),
  /** The nearest first. */
  similar: oc.input(InProject.extend({ ids: z.array(Id).min(1) })).output(z.array(Id)),
  explain: oc.input(InProject.extend({ id: Id })).output(Explanation.nullable()),
  /** Null goes back to the usual. */
  setThreshold: oc
    .input(InProject.extend({ finding: FindingName, threshold: z.number().nullable() }))
    .output(z.void()),

  /** The groups that Health counts, as ids. */
  duplicates: oc.input(InProject.extend({ finding: DuplicateFinding })).output(z.array(z.array(Id))),
  /** Excludes all but one image of each. The draft refills, and `undo` takes it back. */
  keepOneOfEach: job(z.void()).input(InProject.extend({ finding: DuplicateFinding })),
  makeMap: job(z.void()).input(InProject),
  /** Float32, by item id: x and y, from 0 to 1. */
  map: oc.input(InProject).output(Column.nullable()),
};
