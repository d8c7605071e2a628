import type { Work } from '../../../common/control/work';
import { DEFAULT_BLOCK_SIZE } from '../../../domain/batches/selection';
import { ILLEGIBLE_FAULTS } from '../../../domain/items/findings';
import { spreadOver } from '../../../selection/auto/spread';
import type { Selection } from '../../../selection/strategy';
import { takePicks } from '../../../selection/take-picks';
import { currentDecisions } from '../../../store/decisions';
import { poolIds } from '../../../store/items';
import type { Project } from '../../../store/project';
import { candidatesOf } from '../../draft/worker/candidates';
import { requireSurvey } from '../../health/survey';

/** More than anyone labels in a sitting. */
const LENGTH = 1000;

/** The ids of the images that cover the pool soonest, beyond what is labeled. It passes over those that are hard to make out. */
export async function orderForLabeling(project: Project, _: object, work: Work): Promise<number[]> {
  const [survey, { kept, excluded }, pool] = [
    requireSurvey(project),
    currentDecisions(project.db),
    poolIds(project.db),
  ];
  const isIllegible = survey.anyOf(ILLEGIBLE_FAULTS);
  const illegible = pool.filter((id) => isIllegible(survey.rowOf(id)));
  const rankedWith = {
    kept,
    test: [],
    checks: [],
    excluded: illegible.length < pool.length ? excluded.concat(illegible) : excluded,
  };
  const request = { basis: { kind: 'equal' }, rankedWith, exactOnly: true } as const;
  const { items, inputs, costs } = await candidatesOf(project, request, 0, work);
  if (inputs.pool.size === 0) return [];
  const selection: Selection = {
    ...inputs,
    costs,
    budget: { items: LENGTH },
    options: {},
    blockSize: DEFAULT_BLOCK_SIZE,
    seed: 0,
    work,
    note: () => {},
  };
  const picks = await takePicks(await spreadOver(selection), selection);
  return picks.map(({ index }) => items[index].id);
}
