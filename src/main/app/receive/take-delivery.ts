import { sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { firstOf } from '../../common/messages/words';
import type { Receipt, ReceiveRequest } from '../../domain/batches/ledger';
import type { LabelOutcome } from '../../domain/labels/record';
import { joined } from '../../domain/values/message';
import type { Database } from '../../store/database';
import { addDelivery, allDeliveries, saveUnmatched, unmatchedIn } from '../../store/deliveries';
import { setMissing } from '../../store/items';
import { builtInLabelSource } from '../../store/label-sources';
import { addStatements } from '../../store/statements';
import { addTimings } from '../../store/timings';
import { amend, type Terms } from '../labels/amend';
import { annotatorSpeller, isNameless, knownAnnotators } from '../labels/annotator-names';
import { ClassBook } from '../labels/class-book';
import { mapSpellings } from '../labels/classes';
import { holdDoubtful } from '../labels/held';
import { setTask } from '../labels/project-task';
import { saidOn, type Said } from '../labels/standing';
import { EarlierVotes, misspelledAnnotator, whoseFile } from './annotators';
import { answersOf, itemIdsOf, sameDelivery, type Answered } from './answers';
import { summaryOf } from './receipt';
import type { MatchedDelivery } from './worker/match-delivery';

type DeliveryTerms = Terms & Pick<ReceiveRequest, 'annotator' | 'correct' | 'batch' | 'map'>;

type Findings = ReturnType<typeof summaryOf> &
  Pick<Receipt, 'delivery' | 'repeated' | 'namesake' | 'answeredBefore' | 'mayCorrect'>;

/** Takes a vendor's answers, all or none. */
export function takeDelivery(db: Database, matched: MatchedDelivery, terms: DeliveryTerms): Receipt {
  const { file, format, content, entries, unknown, unused, possibleBatches, replaced } = matched;
  if (entries.length === 0) {
    throw new UserError(
      unknown.length > 0
        ? `No entry of ${file} matches an image.${firstOf(unknown)}`
        : joined(
            `${file} has no answers.${firstOf(unused)}`,
            ...(matched.warnings ?? []),
            'Export it again once some images are labeled.',
          ),
    );
  }
  const annotators = knownAnnotators(db);
  const annotator = terms.annotator === undefined ? null : annotatorSpeller(db)(terms.annotator);
  const subject = [
    content,
    annotator,
    terms.map,
    replaced,
    entries.map((entry) => [entry.itemId, entry.batch]),
  ];

  const { outcome, saved, result } = amend<Findings>(db, { ...terms, subject }, () => {
    setTask(db, matched.task);
    const known = new Set(new ClassBook(db).list().map(({ name }) => name));
    mapSpellings(db, terms.map);
    setMissing(db, replaced, true);
    const book = new ClassBook(db);
    const { answers, fresh, before, delivery, repeated } = record(book, matched, annotator, terms);

    const votes = fresh.filter(({ kind }) => kind === 'label');
    const again = votes.filter((vote) => before.ownOf(vote).length > 0);
    const unsigned = again.filter((vote) => before.isNameless(vote));
    const isNewName = annotator !== null && !annotators.includes(annotator);
    const namesake = (isNewName ? before.namesakeOf(annotator, votes) : undefined) ?? null;
    return (end) => {
      if (end.saved && annotator !== null && namesake !== null)
        throw misspelledAnnotator(annotator, namesake);
      if (end.saved && !terms.correct) {
        const { labels, ties } = harmOf(book, end.outcome, { unsigned, answers, before });
        if (labels + ties > 0) throw whoseFile(labels, ties, annotators);
      }
      const isReplacing = (vote: Answered): boolean =>
        before.ownOf(vote).some(({ author, isCheck }) => author === vote.author && !isCheck);
      return {
        ...summaryOf(book, matched, { answers, known }),
        ...{ delivery, repeated, namesake },
        answeredBefore: itemIdsOf(again.filter(isReplacing)).size,
        mayCorrect: itemIdsOf(unsigned).size,
      };
    };
  });
  return {
    ...{ file, format, unknown, unused, possibleBatches, annotator, annotators },
    ...outcome,
    ...result,
    delivery: saved ? result.delivery : null,
  };
}

interface Recorded extends Pick<Receipt, 'delivery' | 'repeated'> {
  /** All that the file says, and what of that is news. */
  answers: Answered[];
  fresh: Answered[];
  before: EarlierVotes;
}

function record(
  book: ClassBook,
  { file, format, content, entries, unknown }: MatchedDelivery,
  annotator: string | null,
  { batch, correct }: DeliveryTerms,
): Recorded {
  const { db } = book;
  const [said, spell] = [saidOn(book, [...itemIdsOf(entries)]), annotatorSpeller(db)];
  const stated = answersOf(entries, annotator, spell, book);
  holdDoubtful(
    book,
    stated.flatMap(({ value }) => (value ? book.shown(value) : [])),
  );

  const earlier = sameDelivery(book, { content, annotator, batch, answers: stated });
  const name = earlier?.annotator ?? annotator;
  const before = new EarlierVotes(said, book.task, name !== null);
  // A sheet of "the rest" leaves blank what came before.
  const answers = (name === annotator ? stated : answersOf(entries, name, spell, book)).filter(
    (answer) => answer.kind !== 'skip' || before.ownOf(answer).every((vote) => vote.batch !== answer.batch),
  );
  // The same file may have entries whose images were not there the first time.
  const awaited = earlier && unmatchedIn(db, earlier.id);
  const fresh = answers
    .filter((answer) => awaited?.has(answer.name) ?? true)
    .filter((answer) => !answer.value || !before.isEcho(answer, book.shown(answer.value)))
    .map((answer) => (correct && answer.value ? { ...answer, author: before.correctedBy(answer) } : answer));
  if (fresh.length === 0)
    return { answers, fresh, before, delivery: null, repeated: earlier !== undefined || answers.length > 0 };

  // A name for a file that came without one, or for a correction of such a file, is no second person.
  const unnamed = allDeliveries(db).find(
    (one) => one.annotator === null && one.file === file && one.content === content,
  );
  const isTakenOver = (vote: Said): boolean =>
    isNameless(vote.author) && (correct === true || vote.act === unnamed?.act);
  const withdrawals = fresh.flatMap((answer) =>
    annotator !== null && answer.value
      ? before
          .on(answer)
          .filter(isTakenOver)
          .map(({ itemId, batch: own, author }) => ({
            itemId,
            batch: own,
            author,
            kind: 'withdraw' as const,
          }))
      : [],
  );

  const { id, act } = earlier ?? addDelivery(db, { file, format, content, annotator });
  addStatements(db, { act, labelSource: builtInLabelSource(db, 'received'), authority: 'vendor' }, [
    ...withdrawals,
    ...fresh,
  ]);
  const timings = fresh.flatMap(({ timing, itemId, batch: own, author }) =>
    timing ? { ...timing, itemId, batch: own, annotator: author } : [],
  );
  addTimings(
    db,
    act,
    sort(timings, ({ at }) => at ?? ''),
  );
  saveUnmatched(
    db,
    id,
    unknown.map(({ path }) => path).filter((path) => awaited?.has(path) ?? true),
  );
  return { answers, fresh, before, delivery: id, repeated: false };
}

/** What the `unsigned` votes overturn. A sheet of rework is there to end ties, and answers nothing that was settled. */
function harmOf(
  book: ClassBook,
  { changed }: LabelOutcome,
  { unsigned, answers, before }: Record<'unsigned' | 'answers', Answered[]> & { before: EarlierVotes },
): { labels: number; ties: number } {
  const ids = itemIdsOf(unsigned);
  const tied = [...ids].filter((id) => before.isTied(id));
  const now = new EarlierVotes(saidOn(book, tied), book.task, false);
  const isRework = answers.every(({ itemId }) => before.isOpen(itemId));
  return {
    labels: changed.filter(({ id }) => ids.has(id)).length,
    ties: isRework ? 0 : tied.filter((id) => !now.isTied(id)).length,
  };
}
