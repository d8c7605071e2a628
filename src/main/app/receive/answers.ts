// A vendor's entries as statements, and whether they have come before.
import { hashOf } from '../../store/label-values';
import { sort } from 'd3-array';
import { keyOf } from '../../common/digest';
import { allDeliveries, type StoredDelivery } from '../../store/deliveries';
import { statementsIn, type NewStatement } from '../../store/statements';
import { isNameless } from '../labels/annotator-names';
import type { ClassBook } from '../labels/class-book';
import type { MatchedEntry } from './worker/match-delivery';

export interface Answered extends NewStatement, Pick<MatchedEntry, 'isBatchSure' | 'isCheck' | 'timing'> {
  batch: number | null;
  author: string;
  /** What the file calls the image. */
  name: string;
}

export function answersOf(
  entries: MatchedEntry[],
  annotator: string | null,
  spell: (name: string) => string,
  book: ClassBook,
): Answered[] {
  // Each person's own tool calls them "1", so the owner's name for the file comes first.
  const isTeam = new Set(entries.map((entry) => entry.annotator ?? '')).size > 1;
  const authorOf = ({ annotator: own = '' }: MatchedEntry): string =>
    spell(annotator === null ? own : isTeam ? `${annotator}/${own}` : annotator);

  return entries.flatMap((entry): Answered[] => {
    const { itemId, batch, isBatchSure, isCheck, names, labels, timing } = entry;
    const about = {
      itemId,
      batch,
      isBatchSure,
      isCheck,
      timing,
      author: authorOf(entry),
      name: names.at(0) ?? '',
    };
    if (labels.length === 0) return [{ ...about, kind: 'skip' }];
    const stated = labels.map((said) => ({ said, value: book.stored(said, { isFromFile: true, batch }) }));
    // Two spellings of one class are one vote.
    return [...new Map(stated.map((one) => [hashOf(one.value), one])).values()].map((one) => ({
      ...about,
      ...one,
      kind: 'label',
    }));
  });
}

export function itemIdsOf(answers: { itemId: number }[]): Set<number> {
  return new Set(answers.map(({ itemId }) => itemId));
}

interface Arrival {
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
  book: ClassBook,
  { content, annotator, batch, answers }: Arrival,
): StoredDelivery | undefined {
  const gistOf = (statements: Omit<NewStatement, 'said'>[], hasAuthors: boolean): string =>
    keyOf(
      sort(
        statements.map(({ itemId, author, kind, value = null }) =>
          JSON.stringify([itemId, hasAuthors && author, kind, value && hashOf(book.shown(value))]),
        ),
      ),
    );
  const [signed, unsigned] = [true, false].map((hasAuthors) => gistOf(answers, hasAuthors));
  const hasNoNames = answers.every(({ author }) => isNameless(author));
  return allDeliveries(book.db).find((delivery) => {
    const isSameName = delivery.annotator === annotator;
    if (!isSameName && annotator !== null) return false;
    const statements = statementsIn(book.db, delivery.act);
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
