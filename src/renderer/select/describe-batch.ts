import {
  estimateAfter,
  nameOfMeasure,
  selectedAmong,
  type LearningCurve,
  type Status,
} from '../../main/api/contract';
import { count, number } from '../format';
import type { DraftControls } from './use-draft';

/** What the budget should buy, in a sentence. */
export function describeBatch(
  { draft, request, budget }: Pick<DraftControls, 'draft' | 'request' | 'budget'>,
  curve: LearningCurve | null | undefined,
): string {
  if (!draft)
    return 'Say how much you can spend, and labelpick ranks the pool by what each label would teach.';
  if (draft.stale) return 'This ranking is out of date. Rank again to see what the budget buys.';
  const these = budget === 1 ? 'This image' : `These ${number(budget)}`;
  if (!curve) return `${these} should teach a model the most for the budget.`;
  const [now, after] = [0, selectedAmong(budget, request)].map((taught) =>
    estimateAfter(curve, taught, request.strategy),
  );
  // Of the rounded figures, so that the sentence adds up.
  const [from, to] = [now, after].map(({ accuracy }) => Math.round(100 * accuracy));
  const measure = nameOfMeasure(curve);
  if (to <= from)
    return `${these} would add less than a point to ${measure}, which is ${from}% without them.`;
  const gain = `${these} should raise ${measure} by about ${count(to - from, 'point')}, from ${from} to ${to}%.`;
  return after.low > now.accuracy ? gain : `${gain} That is within the noise, so you may see no gain.`;
}

export function describeStaleness({ neverSend }: Status): string {
  return `The pool, the labels${neverSend.length > 0 ? ', the rules' : ''} or the prices have changed since`;
}
