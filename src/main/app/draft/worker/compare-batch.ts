import { range } from 'd3-array';
import { batchProfiler, meanProfile } from '../../../analysis/batch-profile';
import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import { startBackend } from '../../../compute/backend/start';
import { permutation, sampleOf, seeded, type Random } from '../../../compute/random';
import type { BatchProfile, Comparison } from '../../../domain/batches/batch';
import { IMAGE_FAULTS } from '../../../domain/items/findings';
import { moneyFor } from '../../../domain/prices/pricing';
import { Tally, type Costs } from '../../../selection/cost/costs';
import { currentDecisions } from '../../../store/decisions';
import { requireDraft } from '../../../store/draft';
import { labeledSummaries } from '../../../store/labels';
import { pendingItems, pickedIds, runningUnits } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { requireSurvey } from '../../health/survey';
import { costBasis } from '../cost-basis';
import { candidatesOf } from './candidates';

const RANDOM_DRAWS = 5;
const SAMPLE_SIZE = 4000;

/** Sets the draft beside random batches from the pool that cost as much. */
export async function compareBatch(
  project: Project,
  _: object,
  work: Work,
): Promise<Comparison & { backend: string }> {
  work.stage('Starting');
  const { name: backend } = await startBackend();
  const { db } = project;
  const [draft, survey, decisions] = [requireDraft(db), requireSurvey(project), currentDecisions(db)];
  if (draft.audit)
    throw new UserError('An audit is drawn at random, so there is nothing to compare it with.');
  const { seed } = draft.settings;
  const { basis } = await costBasis(db, draft.pricing, decisions);
  const rankedWith = { ...decisions, kept: [], test: [], checks: [], heldOut: draft.constraints.heldOut };
  // The test sample and the checks come first, and are no part of what was selected.
  const units =
    draft.units - (runningUnits(db, draft.id)[draft.settings.testSample + draft.settings.checks - 1] ?? 0);
  const { items, open, costs } = await candidatesOf(
    project,
    { basis, rankedWith, settings: draft.settings, exactOnly: true },
    seed,
    work,
  );

  const rowsOf = (ids: number[]): number[] => ids.map((id) => survey.rowOf(id)).filter((row) => row >= 0);
  const [groups, isFlagged] = [survey.groups(), survey.anyOf(IMAGE_FAULTS)];
  const pool = rowsOf(items.slice(0, open).map(({ id }) => id));
  const sound = pool.filter((row) => !isFlagged(row));
  const distinct = [...new Map((sound.length > 0 ? sound : pool).map((row) => [groups[row], row])).values()];
  const profileOf = await batchProfiler(
    {
      coordinates: survey.inspection.coordinates,
      groups,
      classes: survey.classes,
      likelyClassesOf: (row) => survey.likelyClasses(row),
      isFlagged,
      covered: rowsOf(
        [...labeledSummaries(db), ...pendingItems(db)].flatMap(({ id, isTest }) => (isTest ? [] : id)),
      ),
      sample: sampleOf(distinct.length, SAMPLE_SIZE, seeded(seed, 'compared sample')).map(
        (place) => distinct[place],
      ),
    },
    seed,
  );

  const advance = work.stage('Drawing random batches', RANDOM_DRAWS);
  const draws: BatchProfile[] = [];
  for (const draw of range(RANDOM_DRAWS)) {
    const places = randomBatch(open, costs, units, seeded(seed, 'compared draw', draw));
    draws.push(await profileOf(rowsOf(places.map((place) => items[place].id))));
    await advance();
  }
  return {
    batch: await profileOf(rowsOf(pickedIds(db, draft))),
    cost: draft.pricing && moneyFor(draft.pricing, units),
    random: meanProfile(draws),
    backend,
    coverageBefore: (await profileOf([])).coverage,
  };
}

function randomBatch(size: number, costs: Costs, units: number, random: Random): number[] {
  const order = permutation(size, random);
  let tally = new Tally(costs);
  const end = order.findIndex((item) => (tally = tally.with(item)).total > units);
  return end < 0 ? order : order.slice(0, end);
}
