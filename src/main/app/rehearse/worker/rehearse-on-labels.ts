import { trainingLabels } from '../../../../tasks/training-labels';
import { rehearsableRows, rehearse, type RehearsalInputs } from '../../../analysis/rehearsal/rehearse';
import type { Work } from '../../../common/control/work';
import type { Rehearsal } from '../../../domain/results/rehearsal';
import { takeExamples } from '../../../learning/examples/examples';
import { findStrategy } from '../../../selection/registry';
import { featureSource } from '../../../sources/features/item-features';
import { burstNumbers } from '../../../store/bursts';
import { poolIds } from '../../../store/items';
import type { Project } from '../../../store/project';
import { strategyInputs } from '../../draft/worker/strategy-inputs';
import { requireSurvey } from '../../health/survey';
import { requireMetric } from '../../results/metric';
import { copyingIn, spoilLikePool } from './spoil-like-pool';

export interface RehearsalRequest {
  strategies: string[];
  /** It needs a survey. */
  spoil: boolean;
  seed: number;
}

export async function rehearseOnLabels(
  project: Project,
  { strategies, spoil, seed }: RehearsalRequest,
  work: Work,
): Promise<Omit<Rehearsal, 'caveat'>> {
  const { db } = project;
  const [{ items, targets }, metric] = [trainingLabels(db), requireMetric(db, 'A rehearsal')];
  const bursts = burstNumbers(db, items);
  const rows = rehearsableRows(targets, seed, bursts);
  const { learner, labeled, images, flags, weighRows } = await strategyInputs(project, [], seed, work);
  const all = (await flags?.())?.labeled;
  const known = all && Uint8Array.from(rows, (row) => all[row]);
  const inputs: RehearsalInputs = {
    learner,
    metric,
    examples: takeExamples({ ...labeled, features: await labeled.features() }, rows),
    bursts: Int32Array.from(rows, (row) => bursts[row]),
    flags: known && { known, hidden: known },
    damaged:
      images &&
      ((some) =>
        images.damaged(
          some.map((place) => rows[place]),
          'features',
        )),
  };
  const entries = strategies.map(findStrategy);
  if (!spoil) return { ...(await rehearse(inputs, entries, seed, work)), spoiled: null };

  const [survey, { source }] = [requireSurvey(project), featureSource(db, work)];
  const pool = survey.rowsOf(poolIds(db));
  inputs.copying = copyingIn(survey, pool);
  // Imported features cannot be made for a spoiled image.
  const damage =
    'id' in source
      ? await spoilLikePool(
          { items: rows.map((row) => items[row]), features: inputs.examples.features, weighRows },
          { survey, pool, extractor: source, cache: project.cache },
          seed,
          work,
        )
      : undefined;
  inputs.spoiled = damage?.features;
  inputs.flags = known && { known, hidden: known.map((flag, row) => damage?.flags[row] || flag) };
  return {
    ...(await rehearse(inputs, entries, seed, work)),
    spoiled: { damaged: damage?.share ?? 0, copies: inputs.copying.share },
  };
}
