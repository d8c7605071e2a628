import { groups, sort } from 'd3-array';
import { trainingLabels } from '../../../tasks/training-labels';
import { inTurns } from '../../common/collections/in-turns';
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import { seeded, shuffled } from '../../compute/random';
import type { Settings } from '../../domain/batches/selection';
import { classesOf } from '../../domain/labels/label';
import { atHand } from '../../sources/presence';
import type { Database } from '../../store/database';
import { neverSent } from '../../store/decisions';
import type { StoredDraft } from '../../store/draft';
import type { LabeledItem } from '../../store/labels';
import { shownHashes } from '../../store/picks';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';
import { surveying } from '../health/routines';
import { requireSurvey } from '../health/survey';
import { sendableUnder } from '../send/gate';

export async function checkImages(project: Project, settings: Settings, job: Job): Promise<number[]> {
  const { checks, where } = settings;
  if (checks === 0) return [];
  const own = ownLabels(project.db, neverSent(project.db));
  const isSendable = sendableUnder(project.db, where);
  const usable = own.filter(({ id }) => isSendable(id));
  if (usable.length < checks) {
    const others = own.length - usable.length;
    const barred = `, besides ${others.toLocaleString('en')} that ${where ? `do not meet ${where.join(' and ')}, or ` : ''}a rule keeps home`;
    throw new UserError(
      `${count(checks, 'check image')} need as many labels of your own, and this project has ${usable.length}${others > 0 ? barred : ''}. Ask for fewer.`,
    );
  }
  return (await inOrderOfUse(project, usable, settings, job)).slice(0, checks);
}

/** A draft's checks, with others in the place of the excluded. Undefined if there are too few. */
export async function refilledChecks(
  project: Project,
  { constraints: { checks }, settings }: StoredDraft,
  excluded: Set<number>,
  job: Job,
): Promise<number[] | undefined> {
  const staying = checks.filter((id) => !excluded.has(id));
  if (staying.length === checks.length) return checks;
  const isSendable = sendableUnder(project.db, settings.where);
  const others = ownLabels(project.db, new Set([...excluded, ...checks])).filter(({ id }) => isSendable(id));
  const refilled = staying.concat(await inOrderOfUse(project, others, settings, job));
  return refilled.length < checks.length ? undefined : refilled.slice(0, checks.length);
}

function ownLabels(db: Database, barred: Set<number>): LabeledItem[] {
  return groups(atHand(trainingLabels(db).items), ({ hash }) => hash)
    .flatMap(([, labels]) => (labels.length === 1 ? labels : []))
    .filter(({ id, received }) => !received && !barred.has(id));
}

/** From each set of classes in turn. Those that a vendor has seen come later, and suspect ones last. */
async function inOrderOfUse(
  project: Project,
  sure: LabeledItem[],
  { seed }: Settings,
  job: Job,
): Promise<number[]> {
  const { db, folder } = project;
  const shown = shownHashes(db);
  await job.run(surveying, { project: folder });
  const survey = requireSurvey(project);
  const isSuspect = survey.flagger('suspectLabels');
  const tierOf = ({ id, hash }: LabeledItem): number =>
    isSuspect(survey.rowOf(id)) ? 2 : Number(shown.has(hash));
  const tiers = groups(shuffled(sure, seeded(seed, 'checks')), tierOf, ({ label }) =>
    classesOf(label).join(),
  );
  return sort(tiers, ([tier]) => tier)
    .flatMap(([, byClasses]) => inTurns(byClasses.map(([, own]) => own)))
    .map(({ id }) => id);
}
