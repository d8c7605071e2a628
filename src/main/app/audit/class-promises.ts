// What an audit promises each class, in figures and in words.
import type { Database } from '../../store/database';
import { rollups, sort, sum } from 'd3-array';
import { classRisks } from '../../analysis/audit/class-risks';
import { byName, count, percent, someOf } from '../../common/messages/words';
import { labelsForPromise, mostLossOf, type ClassPromise } from '../../domain/results/audit';
import type { Message } from '../../domain/values/message';
import type { StoredAudit } from '../../store/audits';
import { ClassBook } from '../labels/class-book';
import type { Judged } from './audit-standing';

type Terms = Pick<StoredAudit, 'maxClassLoss' | 'population' | 'isByLot'>;
type Tally = Omit<ClassPromise, 'mostLoss' | 'needsLabels'>;

/** A class that holds back less of the pool is not worth a batch of its own. */
const SHARE_WORTH_FREEING = 0.03;
const NAMED = 8;

/** The tallies of one name are added up. */
export function classPromises(
  tallies: Tally[],
  { maxClassLoss, population, isByLot }: Terms,
): ClassPromise[] {
  const total = (own: Tally[]) => {
    const [labels, drawn, holdsBack] = (['labels', 'drawn', 'holdsBack'] as const).map((field) =>
      sum(own, (tally) => tally[field]),
    );
    return {
      labels,
      drawn,
      holdsBack,
      mostLoss: isByLot ? maxClassLoss : mostLossOf(labels, maxClassLoss),
      needsLabels: holdsBack > SHARE_WORTH_FREEING * population,
    };
  };
  return rollups(tallies, total, ({ name }) => name)
    .map(([name, promise]) => ({ name, ...promise }))
    .sort((a, b) => byName(a.name, b.name));
}

/** With the audit's answers. `objections` has the number of a class for each guess that those answers hold back. */
export function promisesAfter(
  audit: StoredAudit,
  { names, answers }: Judged,
  objections: number[] = [],
): ClassPromise[] {
  const none = { labels: 0, drawn: 0, holdsBack: 0 };
  return classPromises(
    [
      ...audit.classes.map((tally, place) => ({ ...tally, drawn: tally.drawn.size, name: names[place] })),
      ...answers.map(({ label }) => ({ ...none, name: label, labels: 1, drawn: 1 })),
      ...objections.map((label) => ({ ...none, name: names[label], holdsBack: 1 })),
    ],
    audit,
  );
}

/** Where the promise for a class is weaker than asked, and what would let the model label more. */
export function describePromises(classes: ClassPromise[], { maxClassLoss, isByLot }: Terms): Message[] {
  if (maxClassLoss >= 1) return [];
  if (isByLot)
    return [
      `The model misses too many of these classes to be guarded against each. So it may label only ${percent(maxClassLoss)} of the images, drawn by lot, and no class can lose more than that.`,
    ];
  const enough = labelsForPromise(maxClassLoss);
  const few = sort(
    classes.filter(({ labels }) => labels < enough),
    ({ labels }) => labels,
  ).map(({ name, labels, mostLoss }) => `${name} (${percent(mostLoss)}, with ${labels})`);
  const selected = classes.flatMap(({ name, labels, drawn }) =>
    2 * drawn < Math.min(labels, enough) ? name : [],
  );
  const needy = sort(
    classes.filter(({ needsLabels }) => needsLabels),
    ({ holdsBack }) => -holdsBack,
  ).map(({ name, holdsBack }) => `${name} (${count(holdsBack, 'image')})`);
  const lines: (Message | false)[] = [
    few.length > 0 &&
      `A class with fewer than ${count(enough, 'label')} can lose more: ${someOf(few, NAMED)}.`,
    selected.length > 0 &&
      `A strategy chose most labels of ${someOf(selected, NAMED)}, which are then no fair sample. For such a class the promise has been measured, but cannot be proved. A larger audit makes it surer.`,
    needy.length > 0 && {
      text: `The model leaves images to people because they could be of ${someOf(needy, NAMED)}. For it to label more, first buy more labels of ${needy.length > 1 ? 'those classes' : 'that class'}, and then draft a new audit.`,
      remedy: 'wantClasses',
    },
  ];
  return lines.filter((line) => line !== false);
}

/** Of an audit whose model labels something. */
export function warningsAboutClasses(
  db: Database,
  audit: StoredAudit,
  judged: Judged,
  promises = promisesAfter(audit, judged),
): Message[] {
  if (audit.maxClassLoss < 1) return describePromises(promises, audit);
  const classes = new ClassBook(db).list().flatMap(({ name, labels }) => (labels > 0 ? name : []));
  const { worse, unknown } = classRisks(judged.answers, classes, audit.maxError);
  const tallies = worse.map(({ name, wrong, images }) => `${name} (${wrong} of ${images})`);
  return [
    worse.length > 0 &&
      `The promise is about the whole, and ${worse.length > 1 ? 'these classes fare' : 'this class fares'} worse. Of their images in the audit, the model would have mislabeled: ${someOf(tallies, NAMED)}.`,
    unknown.length > 0 &&
      `The audit has too few images of ${count(unknown.length, 'rare class', 'rare classes')} to tell whether they fare worse than the whole: ${someOf(unknown, NAMED)}.`,
  ].filter((warning) => warning !== false);
}
