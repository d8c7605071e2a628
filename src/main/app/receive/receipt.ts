// What a delivery came to, once its answers are in the record.
import { difference, group, sort } from 'd3-array';
import type { Receipt } from '../../domain/batches/ledger';
import { describeLabel, type Label } from '../../domain/labels/label';
import { itemsWithIds } from '../../store/items';
import type { ClassBook } from '../labels/class-book';
import { countClasses } from '../labels/class-counts';
import { understandingOf } from '../labels/understanding';
import { itemIdsOf, type Answered } from './answers';
import { agreementWith, scoreOf } from './checks';
import { returnsOf, type Returns } from './returns';
import type { MatchedDelivery } from './worker/match-delivery';

type Vote = Answered & { label: Label };

/** `known` are the project's classes before it. */
export function summaryOf(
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
  const [returns, ids, voted] = [returnsOf(book.db), itemIdsOf(answers), itemIdsOf(votes)];
  const batches = sort(new Set(answers.flatMap((answer) => answer.batch ?? [])));
  return {
    understood: understandingOf(book, {
      ...matched,
      stated,
      known,
      leftOut: matched.unused.concat(matched.unknown),
      isDelivery: true,
    }),
    matched: voted.size,
    skipped: difference(itemIdsOf(skips), voted).size,
    heldBack: itemsWithIds(book.db, [...voted])
      .filter(({ missing }) => missing)
      .map(returns.named),
    missing: batches
      .toReversed()
      .flatMap(returns.ofBatch)
      .flatMap(({ itemId: id, path, key, answers: own }) => (own.length === 0 ? { id, path, key } : [])),
    conflicts: returns.conflicts().filter(({ id }) => ids.has(id)),
    checks: checksAmong(votes, batches, returns),
    newClasses: [...difference(countClasses(votes.map(({ label }) => label)).keys(), known)],
    batches,
  };
}

function checksAmong(votes: Vote[], batches: number[], returns: Returns): Receipt['checks'] {
  const { task } = returns;
  const onExport = group(votes, ({ batch, itemId }) => `${batch} ${itemId}`);
  const scored = batches.flatMap(returns.ofBatch).flatMap(({ batch, itemId: id, path, key, role, truth }) => {
    const labels = onExport.get(`${batch} ${id}`)?.map(({ label }) => label);
    if (role !== 'check' || !labels) return [];
    const answer = [...new Set(labels.map(describeLabel))].join(' or ');
    const check = { id, path, key, answer, truth: truth && describeLabel(truth) };
    return { check, agreement: agreementWith(truth, labels, task) };
  });
  const agreements = scored.map(({ agreement }) => agreement);
  const failed = scored.flatMap(({ check, agreement }) => (agreement < task.passMark ? check : []));
  return { ...scoreOf(agreements, task), failed };
}
