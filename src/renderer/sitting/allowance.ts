// With a price for each box, how far the money goes.
import { mean, sum } from 'd3';
import { withoutCrowds, type Allowance, type Label } from '../../main/api/contract';

export function costOf({ perImage, perBox }: Allowance, label: Label | null | undefined): number {
  return label ? perImage + perBox * withoutCrowds(label.objects).length : 0;
}

export function moneyLeft(allowance: Allowance, labels: Iterable<Label | null>): number {
  return allowance.total - sum(labels, (label) => costOf(allowance, label));
}

/** What is left would not pay for a usual image. */
export function isSpent(allowance: Allowance, labels: (Label | null)[]): boolean {
  const usual = mean(labels, (label) => (label ? costOf(allowance, label) : undefined)) ?? 0;
  return moneyLeft(allowance, labels) < Math.max(usual, allowance.perImage + allowance.perBox);
}

/** The longest prefix that the money pays for. */
export function affordable<Labeled extends { label: Label | null }>(
  allowance: Allowance,
  left: number,
  wanted: Labeled[],
): Labeled[] {
  const end = wanted.findIndex(({ label }) => (left -= costOf(allowance, label)) < 0);
  return end < 0 ? wanted : wanted.slice(0, end);
}
