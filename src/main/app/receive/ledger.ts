import Big from 'big.js';
import { mean, sum } from 'd3-array';
import { costRangeOf } from '../../domain/box-count';
import type { Account, Ledger } from '../../domain/ledger';
import { boxUnits, moneyFor, writeAmount } from '../../domain/pricing';
import { allBatches, type StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { allDeliveries } from '../../store/deliveries';
import { awaitedFrom } from '../../store/picks';
import type { Project } from '../../store/project';
import { lastOfFormat1 } from '../../store/settings';
import { verdictOf, type Said } from '../labels/standing';
import { Returns, type Returned } from './returns';

export function ledgerOf({ db }: Project): Ledger {
  return db.transaction((): Ledger => {
    const returns = new Returns(db);
    return {
      batches: accountsOf(db, returns),
      deliveries: allDeliveries(db),
      conflicts: returns.conflicts(),
    };
  })();
}

/** The newest first. */
export function accountsOf(db: Database, returns = new Returns(db)): Account[] {
  const [awaited, last] = [awaitedFrom(db), lastOfFormat1(db)];
  const { task } = returns.book;
  const votesOf = ({ answers }: Returned): Said[] => answers.filter(({ kind }) => kind === 'label');

  /** By its first answer, since a second try shows nothing. Format 1 counted corrections, and its scores stay. */
  function score(check: Returned): { agreement: number; isRight: boolean; isRedone: boolean } {
    const votes = votesOf(check);
    const scored = votes.filter(({ act }) => act <= Math.max(votes[0].act, last.act));
    const { label, isTie } = verdictOf(scored, returns.book.task);
    const agreement =
      isTie || label === null || check.truth === null
        ? 0
        : task.agreement(label, returns.book.shown(check.truth));
    return {
      agreement,
      isRight: agreement >= task.passMark,
      isRedone: scored.length < votes.length,
    };
  }

  function reasonToRework(pick: Returned): Account['rework'][number]['reason'] | undefined {
    const { role, answers, standing, itemId, batch } = pick;
    const isReturned = votesOf(pick).length > 0;
    if (answers.length === 0) return undefined;
    if (role === 'check') {
      const { isRight, isRedone } = score(pick);
      return isReturned ? (isRight || isRedone ? undefined : 'failed check') : 'skipped';
    }
    // What has a label, or has been ordered anew, is not asked for again.
    if (standing.own || (awaited.get(itemId) ?? batch) !== batch) return undefined;
    if (isReturned) return standing.verdict.isTie ? 'tie' : undefined;
    return standing.label === null ? 'skipped' : undefined;
  }

  return allBatches(db)
    .filter(({ state }) => state !== 'draft')
    .map((batch) => {
      const picks = returns.of(batch.id);
      const returned = picks.filter((pick) => votesOf(pick).length > 0);
      const boxes = sum(returned, (pick) => task.contentsOf(votesOf(pick).at(-1)?.label ?? '').boxes.length);
      const answeredChecks = returned.filter(({ role }) => role === 'check');
      return {
        batch: batch.id,
        state: batch.state,
        sent: picks.length,
        returned: returned.length,
        owed: batch.state === 'sent' ? picks.length - returned.length : 0,
        cost: batch.agreedCost,
        costRange: costRangeOf(batch),
        spent: spentOn(batch, returned, boxes),
        boxes: task.hasBoxes ? boxes : null,
        checks: {
          sent: picks.filter(({ role }) => role === 'check').length,
          answered: answeredChecks.length,
          right: answeredChecks.filter((check) => score(check).isRight).length,
          f1: task.isSingle ? undefined : mean(answeredChecks, (check) => score(check).agreement),
        },
        rework: picks.flatMap((pick) => {
          const reason = reasonToRework(pick);
          return reason ? { id: pick.itemId, path: pick.path, key: pick.key, reason } : [];
        }),
      };
    });
}

/** An image's time depends on the others, so time is shared out equally. */
function spentOn(
  { pricing, agreedCost, size }: StoredBatch,
  returned: Returned[],
  boxes: number,
): string | null {
  if (pricing?.kind === 'boxes') return moneyFor(pricing, boxUnits(pricing, returned.length, boxes));
  if (pricing?.kind !== 'hourly')
    return (
      pricing &&
      moneyFor(
        pricing,
        sum(returned, ({ ownUnits }) => ownUnits),
      )
    );
  return writeAmount(new Big(agreedCost ?? 0).times(returned.length).div(size).round(2));
}
