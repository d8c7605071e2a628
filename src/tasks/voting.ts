import { sort } from 'd3-array';
import type { Label } from '../main/domain/labels/label';
import type { Merged, TaskRules } from './rules';

/** A vote joins the first that it agrees with, which then stands for both just as it was given. */
export function byMajority(votes: Label[], agreement: TaskRules['agreement'], sameFrom = 1): Merged {
  const camps: Merged['counts'] = [];
  for (const vote of votes) {
    const camp = camps.find(({ label }) => agreement(label, vote) >= sameFrom);
    if (camp) camp.votes++;
    else camps.push({ label: vote, votes: 1 });
  }
  const counts = sort(camps, (camp) => -camp.votes);
  return { label: counts[0].votes === counts.at(1)?.votes ? null : counts[0].label, counts };
}

/** F1. Two labels with no parts agree. */
export function agreementOf(matched: number, ofOne: number, ofOther: number): number {
  return ofOne + ofOther === 0 ? 1 : (2 * matched) / (ofOne + ofOther);
}

export function agree(task: TaskRules, one: Label, other: Label): boolean {
  return task.agreement(one, other) >= task.sameFrom;
}
