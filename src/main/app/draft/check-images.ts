import { flatGroup, groups, sort } from 'd3-array';
import { UserError } from '../../common/errors';
import { count } from '../../common/words';
import { seeded, shuffled } from '../../compute/random';
import type { Item } from '../../domain/item';
import type { Settings } from '../../domain/selection';
import { atHand } from '../../sources/presence';
import { neverSent } from '../../store/decisions';
import { shownHashes } from '../../store/picks';
import type { Project } from '../../store/project';
import { trainingLabels } from '../../tasks/training-labels';
import type { Job } from '../../worker/routine';
import { surveying } from '../health/routines';
import { requireSurvey } from '../health/survey';

/** The owner's own labels, from each class in turn. Those that a vendor has seen come later, and suspect ones last. */
export async function checkImages(project: Project, { checks, seed }: Settings, job: Job): Promise<number[]> {
  if (checks === 0) return [];
  const { db, folder } = project;
  const [barred, shown] = [neverSent(db), shownHashes(db)];
  const { items, classes } = trainingLabels(db);
  const byHash = groups(atHand(items), ({ hash }) => hash);
  const sure = byHash
    .flatMap(([, labels]) => (labels.length === 1 ? labels : []))
    .filter(({ id, received }) => !received && !barred.has(id));
  if (sure.length < checks) {
    throw new UserError(
      `${count(checks, 'check image')} need as many labels of your own, and this project has ${sure.length}. Ask for fewer.`,
    );
  }
  await job.run(surveying, { project: folder });
  const survey = requireSurvey(project);
  const isSuspect = survey.flagger('suspectLabels');
  const tierOf = ({ id, hash }: Item): number => (isSuspect(survey.rowOf(id)) ? 2 : Number(shown.has(hash)));
  const classOf = new Map(items.map(({ id }, row) => [id, classes[row]]));
  const turns = flatGroup(shuffled(sure, seeded(seed, 'checks')), tierOf, ({ id }) =>
    classOf.get(id),
  ).flatMap(([tier, , own]) => own.map(({ id }, turn) => ({ id, tier, turn })));
  return sort(
    turns,
    ({ tier }) => tier,
    ({ turn }) => turn,
  )
    .slice(0, checks)
    .map(({ id }) => id);
}
