import {
  estimateAfter,
  LearningCurve,
  nameOfMeasure,
  selectedAmong,
  type Status,
} from '../../main/api/contract';
import { number, percent } from '../format';
import type { DraftControls } from './use-draft';

/** What the budget should buy, in a sentence. */
export function describeBatch(
  { draft, request, budget }: DraftControls,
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
  const verb = after.low > now.accuracy ? 'raise' : 'take';
  return `${these} should ${verb} ${nameOfMeasure(curve)} from ${percent(now.accuracy)} to between ${(100 * after.low).toFixed(0)} and ${percent(after.high)}.`;
}

export function describeStaleness({ neverSend }: Status): string {
  return `The pool, the labels${neverSend.length > 0 ? ', the rules' : ''} or the prices have changed since`;
}
