// How a vendor's answers to check images are scored.
import { groups } from 'd3-array';
import type { Task } from '../../../tasks/task';
import type { CheckScore } from '../../domain/batches/ledger';
import type { Label } from '../../domain/labels/label';
import { isNameless } from '../labels/annotator-names';
import { votingOf, type Said } from '../labels/standing';

/** Of one file's votes on a check. Annotators who tie have given no answer, but each may be partly right. */
export function agreementWith(truth: Label | null, votes: Label[], task: Task): number {
  if (truth === null) return 0;
  const { label } = task.merge(votes);
  if (label !== null) return task.agreement(label, truth);
  return task.partialCredit(votes.map((vote) => task.agreement(vote, truth))) ?? 0;
}

/**
 * The votes of each file that is someone's first try at a check, since a second try shows nothing. Format 1 counted
 * corrections, and its scores stay.
 */
export function firstTries(votes: Said[], task: Task, lastActOfFormat1: number): Said[][] {
  const tried = new Set<string>();
  return groups(votes, ({ act }) => Math.max(act, lastActOfFormat1)).flatMap(([, own], turn) => {
    const firsts = own.filter(({ author }) => turn === 0 || !(tried.has(author) || isNameless(author)));
    for (const { author } of own) tried.add(author);
    return firsts.length > 0 ? [votingOf(firsts, task).votes] : [];
  });
}

export function scoreOf(agreements: number[], task: Task): CheckScore {
  return {
    answered: agreements.length,
    right: agreements.filter((agreement) => agreement >= task.passMark).length,
    f1: task.partialCredit(agreements),
  };
}
