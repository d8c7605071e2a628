// An audit's promise is about the whole. These are the classes of which it may not be true.
import { group, sort } from 'd3-array';
import jStat from 'jstat';
import { byName } from '../../common/messages/words';

/** A class of an answered image of an audit. */
export interface Audited {
  label: string;
  /** The model would have labeled the image, and without that class. */
  isMislabeled: boolean;
}

/** A false alarm costs a look, and a miss a class. */
const ALARM_LEVEL = 0.1;
const FEWEST_TO_TELL = 5;

export function classRisks(audited: Audited[], classes: string[], maxError: number) {
  const byClass = group(audited, ({ label }) => label);
  const tallies = [...new Set([...classes, ...byClass.keys()])].sort(byName).map((name) => {
    const own = byClass.get(name) ?? [];
    return { name, images: own.length, wrong: own.filter(({ isMislabeled }) => isMislabeled).length };
  });
  const worse = tallies.filter(
    ({ images, wrong }) => wrong > 0 && 1 - jStat.binomial.cdf(wrong - 1, images, maxError) < ALARM_LEVEL,
  );
  return {
    worse: sort(worse, ({ images, wrong }) => -wrong / images),
    unknown: tallies
      .filter((tally) => tally.images < FEWEST_TO_TELL && !worse.includes(tally))
      .map(({ name }) => name),
  };
}
