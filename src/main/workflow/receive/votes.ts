import { group, groups, sort } from 'd3-array';
import { countBy } from '../../common/count-by';

export interface Vote {
  /** Later deliveries have larger numbers. */
  delivery: number;
  annotator: string;
  /** Null for a skip. */
  class: string | null;
}

export interface Verdict {
  /** The majority's class. After a tie, that of the deliveries before it, so that no label is lost. */
  class: string | null;
  /** The classes that have votes, the most first. */
  counts: { class: string; votes: number }[];
  isTie: boolean;
}

/** An annotator's later answer takes the place of the earlier. A skip is no vote, and takes none back. */
export function verdictOf(votes: Vote[]): Verdict {
  const standing = new Map<string, string[]>();
  let verdict: Verdict = { class: null, counts: [], isTie: false };
  for (const [, delivered] of groups(
    votes.filter((vote) => vote.class !== null),
    ({ delivery }) => delivery,
  )) {
    for (const [annotator, own] of group(delivered, (vote) => vote.annotator))
      standing.set(
        annotator,
        own.flatMap((vote) => vote.class ?? []),
      );
    const tally = [...countBy([...standing.values()].flat(), (name) => name)];
    const counts = sort(tally, ([, count]) => -count).map(([name, count]) => ({ class: name, votes: count }));
    const isTie = counts[0].votes === counts.at(1)?.votes;
    verdict = { class: isTie ? verdict.class : counts[0].class, counts, isTie };
  }
  return verdict;
}
