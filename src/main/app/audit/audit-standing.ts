// What the audits' answers certify as they are now. They can be corrected and undone like any others.
import { classesOf, describeLabel } from '../../domain/labels/label';
import type { Database } from '../../store/database';
import { difference, max, rollup, sum } from 'd3-array';
import { certify } from '../../analysis/audit/certificate';
import {
  holdsBack,
  pooled,
  thresholdsAfterAudit,
  type NumberedGuess,
  type Threshold,
} from '../../analysis/audit/class-guard';
import type { Audited } from '../../analysis/audit/class-risks';
import { count, percent } from '../../common/messages/words';
import { AUDIT_RISK } from '../../domain/results/audit';
import {
  allAudits,
  auditedGuesses,
  type FrozenGuess,
  type StoredAudit,
  type StoredCertificate,
} from '../../store/audits';
import { countModelLabels } from '../../store/labels';
import { ClassBook } from '../labels/class-book';
import { termsOfTask } from '../results/metric';

export interface Judged extends StoredCertificate {
  size: number;
  /** The places of those with no answer count among the mistakes. */
  unanswered: number;
  answers: Audited[];
  /** The classes that the thresholds number: the model's, and then those that only the answers have. */
  names: string[];
  /** The first of the thresholds that keeps the model from giving this guess. */
  objectionTo: (guess: FrozenGuess) => Threshold | undefined;
}

export function judgeAudit(db: Database, audit: StoredAudit, book = new ClassBook(db)): Judged {
  const { credit, hasPartCredit } = termsOfTask(db);
  const audited = auditedGuesses(db, audit.batch).map(({ label, ...guess }) => ({
    ...guess,
    truth: label && classesOf(label),
    given: classesOf(book.shown(guess.value)),
    loss: 1 - (label ? credit(label, book.shown(guess.value)) : 0),
  }));
  const mistakes = audited.filter(({ place, loss }) => place < audit.open && loss > 0);
  const certificate = certify({ ...audit, hasPartCredit }, audited.length, mistakes);
  const answered = audited.flatMap(({ truth, ...guess }) => (truth ? { ...guess, truth } : []));

  // Classes that have been merged since go by the first of their numbers.
  const known = audit.classes.map(({ value }) => describeLabel(book.shown(value)));
  const names = [
    ...known,
    ...difference(
      answered.flatMap(({ truth }) => truth),
      known,
    ),
  ];
  const merged = known.map((name) => known.indexOf(name));
  const numbers = new Map(audit.classes.map(({ value }, place) => [value.tags[0], merged[place]]));
  const numbered = ({ place, value, rivals }: FrozenGuess): NumberedGuess => ({
    place,
    guess: [...value.tags, ...value.objects.map((object) => object.class)].map((id) => numbers.get(id) ?? -1),
    rivals: rivals && { ...rivals, classes: Array.from(rivals.classes, (label) => merged[label]) },
  });
  const thresholds = thresholdsAfterAudit(
    answered.map((guess) => ({ ...numbered(guess), truth: guess.truth.map((name) => names.indexOf(name)) })),
    rollup(
      audit.classes.map(({ drawn }, place) => ({ drawn, label: merged[place] })),
      (own) => own.map(({ drawn }) => drawn).reduce(pooled),
      ({ label }) => label,
    ),
    { prefix: certificate.prefix, maxLoss: audit.maxClassLoss },
  );
  return {
    ...certificate,
    thresholds,
    size: audited.length,
    unanswered: audited.length - answered.length,
    answers: answered.flatMap(({ place, truth, given }) =>
      truth.map((label) => ({ label, isMislabeled: place < certificate.prefix && !given.includes(label) })),
    ),
    names,
    objectionTo(guess) {
      const own = numbered(guess);
      return thresholds.find((threshold) => holdsBack(threshold, own));
    },
  };
}

/** Null without model labels. */
export function promiseOf(db: Database): string | null {
  const tried = allAudits(db).filter(({ isDraft }) => !isDraft);
  const audits = tried.filter(({ prefix }) => prefix > 0);
  const labels = audits.length > 0 ? countModelLabels(db) : 0;
  if (labels === 0) return null;
  if (lapsedAudits(db).length > 0) return LAPSED;
  const [wrong, covered, loss] = [
    sum(audits, ({ mostWrong }) => mostWrong),
    max(audits, ({ covers }) => covers) ?? 0,
    max(audits, ({ maxClassLoss }) => maxClassLoss) ?? 1,
  ];
  // Audits from before they shared their risk had all of it each.
  const risk = Math.max(
    AUDIT_RISK,
    sum(tried, (audit) => audit.risk),
  );
  const confidence = Math.floor(100 * Math.max(0, 1 - risk) + 1e-9);
  const share = (Math.ceil((1000 * wrong) / covered) / 10).toFixed(1);
  const inPart = termsOfTask(db).hasPartCredit ? ' and adding up those that are wrong in part' : '';
  const whole = `With ${confidence}% confidence, at most ${Math.min(wrong, labels).toLocaleString('en')} of the model's ${count(labels, 'label')} are wrong, taking people's labels as right${inPart}. That is ${share}% of the ${count(covered, 'image')} that the ${audits.length > 1 ? 'audits cover' : 'audit covers'}, and no more of the finished dataset.`;
  return loss < 1
    ? `${whole} A class with enough labels loses at most ${percent(loss)} of its images on average${audits.length > 1 ? ', to each audit' : ''}.`
    : whole;
}

export const LAPSED =
  "The answers of an audit have changed, and no longer certify the model's labels. Have it label again, which takes back those that are too many.";

export function lapsedAudits(db: Database): StoredAudit[] {
  return allAudits(db).filter((audit) => {
    if (audit.prefix === 0) return false;
    const { prefix, mostWrong, thresholds } = judgeAudit(db, audit);
    const isObeyed = ([label, least]: Threshold): boolean =>
      audit.thresholds.some(([own, before]) => own === label && before <= least);
    return (
      prefix < audit.prefix ||
      (prefix === audit.prefix && mostWrong > audit.mostWrong) ||
      !thresholds.every(isObeyed)
    );
  });
}
