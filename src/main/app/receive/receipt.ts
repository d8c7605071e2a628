// What a delivery came to, once its answers are in the record.
import { difference, group, sort } from 'd3-array';
import type { Receipt } from '../../domain/batches/ledger';
import { describeLabel, type Label } from '../../domain/labels/label';
import type { Database } from '../../store/database';
import { itemsWithIds } from '../../store/items';
import type { ClassBook } from '../labels/class-book';
import { countClasses } from '../labels/class-counts';
import { understandingOf } from '../labels/understanding';
import { itemIdsOf, type Answered } from './answers';
import { agreementWith, scoreOf } from './checks';
import { Returns } from './returns';
import type { MatchedDelivery } from './worker/match-delivery';

type Vote = Answered & { label: Label };

/** `known` are the project's classes before it. */
export function summaryOf(
  db: Database,
  book: ClassBook,
  matched: MatchedDelivery,
  { answers, known }: { answers: Answered[]; known: Set<string> },
) {
  const stated = answers.flatMap((answer): Vote[] =>
    answer.value ? [{ ...answer, label: book.shown(answer.value) }] : [],
  );
  const byMeaning = group(stated, ({ label }) => book.meaningOf(label));
  const votes = byMeaning.get('class') ?? [];
  const skips = [...answers.filter(({ kind }) => kind === 'skip'), ...(byMeaning.get('skip') ?? [])];
  const [returns, ids, voted] = [new Returns(db), itemIdsOf(answers), itemIdsOf(votes)];
  const batches = sort(new Set(answers.flatMap((answer) => answer.batch ?? [])));
  return {
    understood: understandingOf(db, book, {
      ...matched,
      stated,
      known,
      leftOut: matched.unknown,
      isDelivery: true,
    }),
    matched: voted.size,
    skipped: difference(itemIdsOf(skips), voted).size,
    heldBack: itemsWithIds(db, [...voted])
      .filter(({ missing }) => missing)
      .map((item) => returns.named(item)),
    missing: batches.toReversed().flatMap((id) => returns.unansweredIn(id)),
    conflicts: returns.conflicts().filter(({ id }) => ids.has(id)),
    checks: checksAmong(votes, batches, returns),
    newClasses: [...difference(countClasses(votes.map(({ label }) => label)).keys(), known)],
    batches,
  };
}

function checksAmong(votes: Vote[], batches: number[], returns: Returns): Receipt['checks'] {
  const { task } = returns.book;
  const onExport = group(
    votes,
    ({ batch }) => batch,
    ({ itemId }) => itemId,
  );
  const scored = batches
    .flatMap((batch) => returns.of(batch))
    .flatMap((pick) => {
      const labels = onExport
        .get(pick.batch)
        ?.get(pick.itemId)
        ?.map(({ label }) => label);
      if (pick.role !== 'check' || !labels) return [];
      const truth = returns.truthOf(pick);
      return { pick, labels, truth, agreement: agreementWith(truth, labels, task) };
    });
  return {
    ...scoreOf(
      scored.map(({ agreement }) => agreement),
      task,
    ),
    failed: scored
      .filter(({ agreement }) => agreement < task.passMark)
      .map(({ pick: { itemId: id, path, key }, labels, truth }) => ({
        ...{ id, path, key },
        answer: [...new Set(labels.map(describeLabel))].join(' or '),
        truth: truth && describeLabel(truth),
      })),
  };
}
