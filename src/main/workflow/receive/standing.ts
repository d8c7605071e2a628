// Where the sent images stand, after all deliveries so far.
import Big from 'big.js';
import { group, sum } from 'd3-array';
import { writeAmount } from '../../formats/amounts';
import { allBatches, rankedItems, type Batch, type RankedItem } from '../../store/batches';
import type { Database } from '../../store/database';
import { allAnswers, type StoredAnswer } from '../../store/deliveries';
import { itemsWithIds, type Item } from '../../store/items';
import { labeledItems } from '../../store/labels';
import { exportKeys } from '../../store/settings';
import { moneyFor } from '../pricing';
import { verdictOf, type Verdict } from './votes';

export interface SentImage {
  id: number;
  path: string;
  /** It is in the name that the vendor has. */
  key: string;
}

export interface Conflict extends SentImage {
  /** A tie waits for the user. Against their own label, the vendor's does not count. */
  kind: 'tie' | 'own label';
  votes: Verdict['counts'];
  /** What it has meanwhile. */
  label: string | null;
}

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

function namer(db: Database): (item: Item) => SentImage {
  const keyFor = exportKeys(db);
  return ({ id, path }) => ({ id, path, key: keyFor(id) });
}

function ownLabels(db: Database): Map<number, string> {
  return new Map(labeledItems(db).flatMap((item) => (item.received ? [] : [[item.id, item.class]])));
}

/** Each exported batch, the newest first, with its items and their answers. */
function sentBatches(db: Database): { batch: Batch; items: (RankedItem & { answers: StoredAnswer[] })[] }[] {
  const answers = group(
    allAnswers(db),
    ({ batch }) => batch,
    ({ itemId }) => itemId,
  );
  return allBatches(db)
    .filter(({ state }) => state !== 'draft')
    .map((batch) => ({
      batch,
      items: rankedItems(db, batch.id, batch.budget).map((item) => ({
        ...item,
        answers: answers.get(batch.id)?.get(item.id) ?? [],
      })),
    }));
}

export function unansweredIn(db: Database, batches: Set<number | null>): SentImage[] {
  return sentBatches(db)
    .filter(({ batch }) => batches.has(batch.id))
    .flatMap(({ items }) => items.filter(({ answers }) => answers.length === 0))
    .map(namer(db));
}

/** A check image is the vendor's to get right, and no conflict. A label of the owner's settles a tie. */
export function conflictsAmong(db: Database): Conflict[] {
  const checks = new Set(
    sentBatches(db).flatMap(({ items }) => items.flatMap(({ id, role }) => (role === 'check' ? id : []))),
  );
  const [answers, own, named] = [group(allAnswers(db), ({ itemId }) => itemId), ownLabels(db), namer(db)];
  return itemsWithIds(
    db,
    [...answers.keys()].filter((id) => !checks.has(id)),
  ).flatMap((item): Conflict[] => {
    const [{ class: voted, counts: votes, isTie }, label] = [
      verdictOf(answers.get(item.id) ?? []),
      own.get(item.id),
    ];
    if (label === undefined) return isTie ? [{ ...named(item), kind: 'tie', votes, label: voted }] : [];
    return !isTie && voted !== null && voted !== label
      ? [{ ...named(item), kind: 'own label', votes, label }]
      : [];
  });
}

export function accountsOf(db: Database): Account[] {
  const [own, named] = [ownLabels(db), namer(db)];
  return sentBatches(db).map(({ batch, items }) => {
    const judged = items.map((item, place) => {
      const verdict = verdictOf(item.answers);
      const isReturned = verdict.counts.length > 0;
      const isRight = !verdict.isTie && verdict.class === own.get(item.id);
      return {
        ...item,
        isReturned,
        isRight,
        isTie: verdict.isTie,
        ownUnits: item.units - (items[place - 1]?.units ?? 0),
      };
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
