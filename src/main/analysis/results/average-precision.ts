import { bisectLeft, mean } from 'd3-array';

/**
 * The mean, over the members, of the precision among all that score as high. Null with no member.
 * `missed` members have no score at all, as objects that a detector has not found.
 */
export function averagePrecision(
  scores: Float32Array,
  isMember: (row: number) => boolean,
  missed = 0,
): number | null {
  const [all, members] = [scores.toSorted(), scores.filter((_, row) => isMember(row)).sort()];
  if (members.length + missed === 0) return null;
  const reaching = (among: Float32Array, score: number): number => among.length - bisectLeft(among, score);
  const found = mean(members, (score) => reaching(members, score) / reaching(all, score)) ?? 0;
  return (found * members.length) / (members.length + missed);
}
