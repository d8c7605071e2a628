import Big from 'big.js';
import { sum } from 'd3-array';
import { writeAmount } from '../../formats/amounts';
import type { Batch } from '../../store/batches';
import type { Database } from '../../store/database';
import { moneyFor } from '../pricing';
import { namer, ownLabels, sentBatches, type SentImage } from './standing';
import { verdictOf } from './votes';

export interface Account {
  batch: number;
  state: Batch['state'];
  sent: number;
  returned: number;
  owed: number;
  cost: string | null;
  /** The part of the cost that is for what has been returned. */
  spent: string | null;
  checks: { sent: number; answered: number; right: number };
  rework: (SentImage & { reason: 'skipped' | 'tie' | 'failed check' })[];
}

export function accountsOf(db: Database): Account[] {
  const [own, named] = [ownLabels(db), namer(db)];
  return sentBatches(db).map(({ batch, items }) => {
    const judged = items.map((item) => {
      const verdict = verdictOf(item.answers);
      const isReturned = verdict.counts.length > 0;
      const isRight = !verdict.isTie && verdict.class === own.get(item.id);
      return { ...item, isReturned, isRight, isTie: verdict.isTie };
    });
    const [returned, checks] = [
      judged.filter(({ isReturned }) => isReturned),
      judged.filter(({ role }) => role === 'check'),
    ];

    function reworkOf(item: (typeof judged)[number]): Account['rework'] {
      const entry = (reason: Account['rework'][number]['reason']) => [{ ...named(item), reason }];
      if (item.role === 'check' && item.isReturned) return item.isRight ? [] : entry('failed check');
      if (item.answers.length === 0 || (own.has(item.id) && item.role !== 'check')) return [];
      return item.isTie ? entry('tie') : item.isReturned ? [] : entry('skipped');
    }

    return {
      batch: batch.id,
      state: batch.state,
      sent: items.length,
      returned: returned.length,
      owed: batch.state === 'sent' ? items.length - returned.length : 0,
      cost: batch.agreedCost,
      spent: spentOn(
        batch,
        returned.length,
        sum(returned, ({ ownUnits }) => ownUnits),
      ),
      checks: {
        sent: checks.length,
        answered: checks.filter(({ isReturned }) => isReturned).length,
        right: checks.filter(({ isRight }) => isRight).length,
      },
      rework: judged.flatMap(reworkOf),
    };
  });
}

/** An image's time depends on the others, so time is shared out equally. */
function spentOn({ pricing, agreedCost, budget }: Batch, images: number, units: number): string | null {
  if (pricing?.kind !== 'hourly') return pricing && moneyFor(pricing, units);
  return writeAmount(new Big(agreedCost ?? 0).times(images).div(budget).round(2));
}
