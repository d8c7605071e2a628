import { isDeepStrictEqual } from 'node:util';
import { sum } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, percent } from '../../common/messages/words';
import { describeLabel } from '../../domain/labels/label';
import type { Approval, LabelOutcome } from '../../domain/labels/record';
import type { Autolabeled } from '../../domain/results/audit';
import { addAct } from '../../store/acts';
import {
  allAudits,
  openGuesses,
  saveCertificate,
  statedGuesses,
  type FrozenGuess,
  type StoredAudit,
  type StoredCertificate,
} from '../../store/audits';
import { allBatches } from '../../store/batches';
import type { Database } from '../../store/database';
import { countPool } from '../../store/items';
import { withJobLock } from '../../store/job-lock';
import { builtInLabelSource } from '../../store/label-sources';
import { countModelLabels } from '../../store/labels';
import type { Project } from '../../store/project';
import { addStatements } from '../../store/statements';
import type { Job } from '../../worker/routine';
import { amend } from '../labels/amend';
import { ClassBook } from '../labels/class-book';
import { refreshReport } from '../results/report';
import { judgeAudit, lapsedAudits, promiseOf, type Judged } from './audit-standing';
import { promisesAfter, warningsAboutClasses } from './class-promises';

const LEAST_SURE_SHOWN = 24;

/** Brings the model's labels into line with what the audits certify. Only the latest audit adds any. */
export async function autolabel(project: Project, approval: Approval, job: Job): Promise<Autolabeled> {
  const { db, folder } = project;
  const { outcome, result, saved } = await withJobLock(folder, job, () => {
    job.stage('Labeling what the audit certifies');
    return amend(db, approval, () => {
      const [audit, book] = [latestAudit(db), new ClassBook(db)];
      const judged = judgeAudit(db, audit, book);
      const certified = openGuesses(db, audit.batch, judged.prefix);
      const objections = certified.map(judged.objectionTo);
      const added = certified.filter((_, place) => !objections[place]);
      const changed = [audit, ...lapsedAudits(db).filter(({ batch }) => batch !== audit.batch)].flatMap(
        (before) => {
          const now = judgeAudit(db, before, book);
          return isDeepStrictEqual(termsOf(now), termsOf(before)) ? [] : { batch: before.batch, now };
        },
      );
      if (added.length + changed.length > 0) {
        const summary =
          added.length > 0
            ? `Let the model label ${count(added.length, 'image')}`
            : "Fit the model's labels to their audit";
        const act = addAct(db, 'edit', summary);
        for (const { batch, now } of changed) recertify(db, act, batch, now);
        stateAsModel(db, act, audit.batch, 'label', added);
      }
      const classes = promisesAfter(
        audit,
        judged,
        objections.flatMap((threshold) => threshold?.[0] ?? []),
      );
      return () => ({
        batch: audit.batch,
        left: countPool(db),
        audited: judged.size,
        unanswered: judged.unanswered,
        modelLabels: countModelLabels(db),
        mostWrong: sum(allAudits(db), ({ mostWrong }) => mostWrong),
        promise:
          judged.prefix === 0
            ? whyNothing(audit, judged)
            : (promiseOf(db) ?? (added.length < certified.length ? ALL_HELD_BACK : NOTHING_LEFT)),
        classes,
        warnings: [
          ...warningsAboutAnswers(judged),
          ...(judged.prefix > 0 || audit.maxClassLoss < 1
            ? warningsAboutClasses(db, audit, judged, classes)
            : []),
        ],
        leastSure: added
          .slice(-LEAST_SURE_SHOWN)
          .map(({ id, value }) => ({ id, class: describeLabel(book.shown(value)) })),
      });
    });
  });
  if (saved) await refreshReport(project, job);
  return { ...outcome, ...result };
}

const NOTHING_LEFT = 'All that the audit certifies is labeled by people, or meant for them.';
const ALL_HELD_BACK =
  'Every image that the audit certifies could have a class that its guess lacks, so the model labels none.';

export async function withdrawModelLabels(
  project: Project,
  approval: Approval,
  job: Job,
): Promise<LabelOutcome> {
  const { db, folder } = project;
  const { outcome, saved } = await withJobLock(folder, job, () =>
    amend(db, approval, () => {
      const audits = allAudits(db).filter(({ prefix }) => prefix > 0);
      if (audits.length === 0) throw new UserError('There are no model labels to take back.');
      const act = addAct(db, 'edit', "Take back the model's labels");
      for (const { batch } of audits)
        recertify(db, act, batch, { prefix: 0, mostWrong: 0, thresholds: [], objectionTo: () => undefined });
    }),
  );
  if (saved) await refreshReport(project, job);
  return outcome;
}

/** A cancelled one serves only if there is no other. Its answers may have come all the same. */
function latestAudit(db: Database): StoredAudit {
  const states = new Map(allBatches(db).map(({ id, state }) => [id, state]));
  const audits = allAudits(db);
  const [sent, cancelled] = ['sent', 'cancelled'].map((state) =>
    audits.find(({ batch }) => states.get(batch) === state),
  );
  const audit = sent ?? cancelled;
  if (audit) return audit;
  throw new UserError(
    audits.length > 0
      ? 'The audit is still a draft. Export it, and receive its answers first.'
      : { text: 'Model labels need an audit first.', remedy: 'draftAudit' },
  );
}

/** A certificate of nothing has no thresholds to obey. */
function termsOf({ prefix, mostWrong, thresholds }: StoredCertificate): unknown[] {
  return prefix === 0 ? [] : [prefix, mostWrong, thresholds];
}

/** Takes back the labels that the new certificate does not allow. */
function recertify(
  db: Database,
  act: number,
  batch: number,
  certificate: StoredCertificate & Pick<Judged, 'objectionTo'>,
): void {
  saveCertificate(db, act, batch, certificate);
  const lapsed = statedGuesses(db, batch).filter(
    (guess) => guess.place >= certificate.prefix || certificate.objectionTo(guess),
  );
  stateAsModel(db, act, batch, 'withdraw', lapsed);
}

function stateAsModel(
  db: Database,
  act: number,
  batch: number,
  kind: 'label' | 'withdraw',
  guesses: FrozenGuess[],
): void {
  const author = `The model of audit ${batch}`;
  addStatements(
    db,
    { act, labelSource: builtInLabelSource(db, 'model'), authority: 'model' },
    guesses.map(({ id, value }) => ({
      itemId: id,
      kind,
      value: kind === 'label' ? value : null,
      author,
      batch,
    })),
  );
}

function whyNothing({ maxError, open, population }: StoredAudit, { size, unanswered }: Judged): string {
  const start = `Nothing can be certified at ${percent(maxError)} error`;
  if (unanswered === size) return `${start}, since the audit has no answers yet.`;
  if (open < maxError * population)
    return `${start}, since nearly every image could have a class that the model's guess lacks.`;
  return unanswered > 0
    ? `${start}, with the audit's missing answers counted as wrong. Receive the rest, and try again.`
    : `${start}: the audit is too small, or found too many mistakes even where the model is surest. Buy more labels or allow more error, and draft a new audit.`;
}

function warningsAboutAnswers({ size, unanswered }: Judged): string[] {
  if (unanswered === 0 || unanswered === size) return [];
  return [
    `Of the audit's ${count(size, 'image')}, ${unanswered.toLocaleString('en')} have no label yet, and count as the model's mistakes. Once they have one, it may label more.`,
  ];
}
