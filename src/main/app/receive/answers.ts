// A vendor's entries as statements, and whether they have come before.
import { hashOf } from '../../store/label-values';
import { sort } from 'd3-array';
import { keyOf } from '../../common/digest';
import type { Database } from '../../store/database';
import { allDeliveries, type StoredDelivery } from '../../store/deliveries';
import { statementsIn, type NewStatement } from '../../store/statements';
import { isNameless } from '../labels/annotator-names';
import type { ClassBook } from '../labels/class-book';
import { unwithdrawn, type Said } from '../labels/standing';
import type { Voter } from './annotators';
import type { MatchedEntry } from './worker/match-delivery';

export type Answered = NewStatement & Voter & Pick<MatchedEntry, 'isBatchSure'>;

/** `before` is what has been said of their items. A rejection withdraws its author's vote, if there is one. */
export function answersOf(
  entries: MatchedEntry[],
  annotator: string | null,
  spell: (name: string) => string,
  before: Map<number, Said[]>,
  book: ClassBook,
): Answered[] {
  // Each person's own tool calls them "1", so the owner's name for the file comes first.
  const isTeam = new Set(entries.map((entry) => entry.annotator ?? '')).size > 1;
  const authorOf = ({ annotator: own = '' }: MatchedEntry): string =>
    spell(annotator === null ? own : isTeam ? `${annotator}/${own}` : annotator);

  const answers = entries.flatMap((entry): Answered[] => {
    const { itemId, batch, isBatchSure, isCheck, names, labels, isRejected } = entry;
    const about = { itemId, batch, isBatchSure, isCheck, author: authorOf(entry), name: names.at(0) ?? '' };
    const isTheirs = ({ kind, authority, author }: Said): boolean =>
      kind === 'label' && authority === 'vendor' && author === about.author;
    if (isRejected)
      return unwithdrawn(before.get(itemId) ?? []).some(isTheirs) ? [{ ...about, kind: 'withdraw' }] : [];
    if (labels.length === 0) return [{ ...about, kind: 'skip' }];
    const stated = labels.map((said) => ({ said, value: book.stored(said, { isFromFile: true, batch }) }));
    // Two spellings of one class are one vote.
    return [...new Map(stated.map((one) => [hashOf(one.value), one])).values()].map((one) => ({
      ...about,
      ...one,
      kind: 'label',
    }));
  });
  // Or a rejection would take back what its author answered anew in the same file.
  return sort(answers, ({ kind }) => kind !== 'withdraw');
}

export function itemIdsOf(answers: { itemId: number }[]): Set<number> {
  return new Set(answers.map(({ itemId }) => itemId));
}

interface Identity {
  content: string;
  annotator: string | null;
  /** The one that the owner has named. */
  batch: number | undefined;
  answers: Answered[];
}

/**
 * An earlier delivery that has the same entries, or the same answers in another form. It is under the same name, or
 * under any if these answers have none.
 */
export function sameDelivery(
  db: Database,
  { content, annotator, batch, answers }: Identity,
  book: ClassBook,
): StoredDelivery | undefined {
  const gistOf = (statements: NewStatement[], hasAuthors: boolean): string =>
    keyOf(
      sort(
        statements.map(({ itemId, author, kind, value = null }) =>
          JSON.stringify([itemId, hasAuthors && author, kind, value && hashOf(book.shown(value))]),
        ),
      ),
    );
  const [signed, unsigned] = [true, false].map((hasAuthors) => gistOf(answers, hasAuthors));
  const hasNoNames = answers.every(({ author }) => isNameless(author));
  return allDeliveries(db).find((delivery) => {
    const isSameName = delivery.annotator === annotator;
    if (!isSameName && annotator !== null) return false;
    const statements = statementsIn(db, delivery.act);
    const batches = new Set(statements.map((statement) => statement.batch));
    if (delivery.content === content) return batch === undefined || batches.has(batch);
    return (
      (isSameName
        ? gistOf(statements, true) === signed
        : hasNoNames && gistOf(statements, false) === unsigned) &&
      answers.every((answer) => !answer.isBatchSure || batches.has(answer.batch))
    );
  });
}
