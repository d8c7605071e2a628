// What the audits' answers certify as they are now. They can be corrected and undone like any others.
import type { Database } from 'better-sqlite3';
import { max, sum } from 'd3-array';
import { certify, type Certificate } from '../../analysis/results/certificate';
import { classRisks, type Audited } from '../../analysis/results/class-risks';
import { count, someOf } from '../../common/words';
import { AUDIT_RISK } from '../../domain/audit';
import { allAudits, auditedGuesses, type StoredAudit } from '../../store/audits';
import { countModelLabels } from '../../store/labels';
import { ClassBook } from '../labels/class-book';

export interface Judged extends Certificate {
  size: number;
  /** The places of those with no answer count among the mistakes. */
  unanswered: number;
  answers: Audited[];
}

export function judgeAudit(db: Database, audit: StoredAudit, book = new ClassBook(db)): Judged {
  const audited = auditedGuesses(db, audit.batch);
  const mistakes = new Set(
    audited.flatMap(({ place, value, label }) => (label === book.shown(value) ? [] : place)),
  );
  const certificate = certify(audit, audited.length, [...mistakes]);
  const answers = audited.flatMap(({ place, label }) =>
    label === null ? [] : { label, isMislabeled: place < certificate.head && mistakes.has(place) },
  );
  return { ...certificate, size: audited.length, unanswered: audited.length - answers.length, answers };
}

/** Null without model labels. */
export function promiseOf(db: Database): string | null {
  const audits = allAudits(db).filter(({ head }) => head > 0);
  const labels = audits.length > 0 ? countModelLabels(db) : 0;
  if (labels === 0) return null;
  if (lapsedAudits(db).length > 0) return LAPSED;
  const [wrong, covered] = [
    sum(audits, ({ mostWrong }) => mostWrong),
    max(audits, ({ covers }) => covers) ?? 0,
  ];
  const confidence = Math.round(100 * Math.max(0, 1 - AUDIT_RISK * audits.length));
  const share = (Math.ceil((1000 * wrong) / covered) / 10).toFixed(1);
  return `With ${confidence}% confidence, at most ${wrong.toLocaleString('en')} of the model's ${count(labels, 'label')} are wrong, taking people's labels as right. That is ${share}% of the ${count(covered, 'image')} that the ${audits.length > 1 ? 'audits cover' : 'audit covers'}, and no more of the finished dataset.`;
}

export const LAPSED =
  'The answers of an audit have changed, and no longer certify the model\'s labels. "labelpick autolabel", or the Results step, takes back those that are too many.';

export function lapsedAudits(db: Database): StoredAudit[] {
  return allAudits(db).filter((audit) => {
    if (audit.head === 0) return false;
    const { head, mostWrong } = judgeAudit(db, audit);
    return head < audit.head || (head === audit.head && mostWrong > audit.mostWrong);
  });
}

/** Of an audit whose model labels something. */
export function warningsAboutClasses(db: Database, { maxError }: StoredAudit, { answers }: Judged): string[] {
  const classes = new ClassBook(db).list().flatMap(({ name, labels }) => (labels > 0 ? name : []));
  const { worse, unknown } = classRisks(answers, classes, maxError);
  const tallies = worse.map(({ name, wrong, images }) => `${name} (${wrong} of ${images})`);
  return [
    worse.length > 0 &&
      `The promise is about the whole, and ${worse.length > 1 ? 'these classes fare' : 'this class fares'} worse. Of their images in the audit, the model would have mislabeled: ${someOf(tallies, 8)}.`,
    unknown.length > 0 &&
      `The audit has too few images of ${count(unknown.length, 'rare class', 'rare classes')} to tell whether they fare worse than the whole: ${someOf(unknown, 8)}.`,
  ].filter((warning) => warning !== false);
}
