import Big from 'big.js';
import { sum } from 'd3-array';
import type { Account, Ledger } from '../../domain/batches/ledger';
import { pacesOf } from '../../domain/labeling/timing';
import { costRangeOf } from '../../domain/prices/box-count';
import { boxUnits, moneyFor, writeAmount } from '../../domain/prices/pricing';
import { allBatches, type StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { allDeliveries } from '../../store/deliveries';
import { awaitedFrom } from '../../store/picks';
import type { Project } from '../../store/project';
import { lastOfFormat1 } from '../../store/settings';
import { firstTimings } from '../../store/timings';
import { undoneDeliveries } from '../../store/undone-deliveries';
import { heldSpellings } from '../labels/held';
import { labelsIn, type Said } from '../labels/standing';
import { agreementWith, firstTries, scoreOf } from './checks';
import { returnsOf, type Returned } from './returns';

export function ledgerOf({ db }: Project): Ledger {
  return db.transaction((): Ledger => {
    const returns = returnsOf(db);
    return {
      batches: accountsOf(db, returns),
      deliveries: allDeliveries(db),
      undone: undoneDeliveries(db),
      conflicts: returns.conflicts(),
      held: heldSpellings(db),
      paces: pacesOf(firstTimings(db)),
    };
  })();
}

/** The newest first. */
export function accountsOf(db: Database, returns = returnsOf(db)): Account[] {
  const [awaited, last] = [awaitedFrom(db), lastOfFormat1(db)];
  const { task } = returns;
  const votesOf = ({ answers }: Returned): Said[] =>
    answers.filter(({ kind, isHeld }) => kind === 'label' && !isHeld);
  const triesAt = (check: Returned): Said[][] => firstTries(votesOf(check), task, last.act);
  const agreementOf = ({ truth }: Returned, votes: Said[]): number =>
    agreementWith(truth, labelsIn(votes), task);

  /** It is wrong, and nobody has answered it since. */
  function isFailed(check: Returned): boolean {
    const votes = triesAt(check).at(-1) ?? [];
    const isLast = votes.some(({ act }) => act === votesOf(check).at(-1)?.act);
    return isLast && agreementOf(check, votes) < task.passMark;
  }

  function reasonToRework(pick: Returned): Account['rework'][number]['reason'] | undefined {
    const { role, answers, standing, itemId, batch } = pick;
    const isReturned = votesOf(pick).length > 0;
    if (answers.length === 0 || (!isReturned && answers.some(({ isHeld }) => isHeld))) return undefined;
    if (role === 'check') return isReturned ? (isFailed(pick) ? 'failed check' : undefined) : 'skipped';
    // What has a label, or has been ordered anew, is not asked for again.
    if (standing.own || (awaited.get(itemId) ?? batch) !== batch) return undefined;
    if (isReturned) return standing.voting.isTie ? 'tie' : undefined;
    return standing.label === null ? 'skipped' : undefined;
  }

  return allBatches(db)
    .filter(({ state }) => state !== 'draft')
    .map((batch) => {
      const picks = returns.ofBatch(batch.id);
      const returned = picks.filter((pick) => votesOf(pick).length > 0);
      // A correction takes the place of its author's answer, and is not paid for again.
      const answers = returned.flatMap((pick) => [
        ...new Map(votesOf(pick).map((vote) => [vote.author, vote])).values(),
      ]);
      const objects = task.countObjects(labelsIn(answers));
      const boxes = objects && sum(objects.values());
      const paid = answers.filter(({ authority }) => authority === 'vendor');
      const checks = picks.filter(({ role }) => role === 'check');
      const agreements = checks.flatMap((check) => triesAt(check).map((votes) => agreementOf(check, votes)));
      return {
        batch: batch.id,
        state: batch.state,
        sent: picks.length,
        returned: returned.length,
        owed: batch.state === 'sent' ? picks.length - returned.length : 0,
        cost: batch.agreedCost,
        costRange: costRangeOf(batch),
        spent: spentOn(
          batch,
          returned.filter((pick) => votesOf(pick).some(({ authority }) => authority === 'vendor')),
          { answers: paid.length, boxes: sum(task.countObjects(labelsIn(paid))?.values() ?? []) },
        ),
        boxes,
        answers: answers.length,
        checks: { sent: checks.length, ...scoreOf(agreements, task) },
        rework: picks.flatMap((pick) => {
          const reason = reasonToRework(pick);
          return reason ? { id: pick.itemId, path: pick.path, key: pick.key, reason } : [];
        }),
      };
    });
}

/** The owner's own answers cost nothing. An image's time depends on the others, so time is shared out equally. */
function spentOn(
  { pricing, agreedCost, size }: StoredBatch,
  returned: Returned[],
  { answers, boxes }: Record<'answers' | 'boxes', number>,
): string | null {
  if (pricing?.kind === 'boxes') return moneyFor(pricing, boxUnits(pricing, answers, boxes));
  const units = sum(returned, ({ ownUnits }) => ownUnits);
  if (pricing?.kind !== 'hourly') return pricing && moneyFor(pricing, units);
  return writeAmount(new Big(agreedCost ?? 0).times(returned.length).div(size).round(2));
}
