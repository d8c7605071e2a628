import { median, range, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { directionsOf, perRow, rowOf, stackRows, takeRows } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';
import { nearestAmong } from '../../learning/geometry/directions';
import { fitKernel, leftOutScores, mapScores } from '../../learning/heads/kernel-classifier';
import { rankByCoverage } from '../coverage/distinct-picks';
import { shareAmongCopies } from '../coverage/neighbours';
import { spaceOf } from '../coverage/space';
import { coverageOf, neighboursIn } from '../coverage/weighted-coverage';
import { flagQuotaFor } from '../limits/flag-quota';
import type { Match, Picks, Selection } from '../strategy';

/** Most of the pool is of no wanted class, so a sample of it shows what to tell them from. */
const CONTRASTING_ITEMS = 800;
/** This share of that sample, the nearest to the examples, is left out of it. Members there would teach against their class. */
const LIKELY_MEMBERS = 0.08;
/** With fewer examples, one that is left out says little of what a member scores. */
const FEWEST_FOR_A_BAR = 3;
/** The first this many of a class count about alike. */
const FLAT_RANKS = 20;
/** The rank whose score is taken for a member's, and the least share of it that an item is credited with. */
const MEMBER = { rank: 4, leastShare: 0.1 };
/** A class may have fewer members than that. Those that stand out above that rank count by this power, or a crowd of look-alikes would outweigh them. */
const LEAD_POWER = 6;

/** SigLIP's odds of a match fall tenfold with each such step of the cosine. */
const TENFOLD = 0.02;

/** Covers the items that are likeliest to be of the wanted classes, each class alike. One example of each is enough, or words for it. */
export async function seekClasses(selection: Selection, wanted: string[]): Promise<Picks> {
  const words = wantedWords(selection);
  const named = wanted.filter((name) => !words.includes(name));
  const places = [...new Set(named.map((name) => placeOfClass(name, selection.labeled.names ?? [])))];
  const [space, quota] = [await spaceOf(selection), await flagQuotaFor(selection)];
  const likely =
    places.length > 0
      ? await promisesOf(selection, places, space.centre)
      : new Float32Array(selection.pool.size);
  for (const text of words) {
    selection.note(`No image is labeled "${text}", so the pool was searched for those words.`);
    creditMatches(likely, (await selection.search?.(text)) ?? []);
  }
  const promises = likely.map((promise, item) => promise * quota.soundness[item]);
  const neighbours = await neighboursIn(space, selection);
  const weights = shareAmongCopies(neighbours).map((share, item) => share * promises[item]);
  return rankByCoverage(coverageOf(neighbours, space, weights), selection, { space, boosts: promises });
}

const plain = (text: string): string => text.normalize('NFC').trim().toLowerCase();

/** What is wanted and is no labeled class, if there is a search to find it with. */
export function wantedWords({ options: { want = [] }, labeled, search }: Selection): string[] {
  const classes = new Set(labeled.names?.map(plain));
  return search ? want.filter((name) => !classes.has(plain(name))) : [];
}

/** As `promisesOf` does for a class. Those within a step of a member's score are all as likely. */
function creditMatches(promises: Float32Array, matches: Match[]): void {
  const member = matches.at(Math.min(MEMBER.rank, matches.length - 1))?.score ?? 0;
  const sure = matches.filter(({ score }) => score >= member - TENFOLD).length;
  matches.forEach(({ row, score }, rank) => {
    const odds = 10 ** ((score - member) / TENFOLD);
    promises[row] = Math.max(promises[row], promiseAt(rank, sure, 10 * odds) * leadAt(odds));
  });
}

/** The first `sure` ranks count alike. `share` is how much of a member's score the item has. */
function promiseAt(rank: number, sure: number, share: number): number {
  const flat = Math.max(FLAT_RANKS, sure);
  const byRank = flat / (flat + Math.max(0, rank - sure));
  return (byRank * Math.max(MEMBER.leastShare, Math.min(1, share))) ** 2;
}

/** `times` is an item's score over that at the rank of a member. */
function leadAt(times: number): number {
  return Math.min(Math.max(1, times), 2) ** LEAD_POWER;
}

export function placeOfClass(name: string, names: string[]): number {
  const place = names.includes(name) ? names.indexOf(name) : names.map(plain).indexOf(plain(name));
  if (place >= 0) return place;
  const others = names.length > 0 ? ` The labeled classes are ${someOf(sort(names))}.` : '';
  throw new UserError({
    text: `No image outside the test sample is labeled "${name}", so there is nothing to find more of.${others} Label one first, or set up search by words.`,
    remedy: 'setUpSearch',
  });
}

/** For each item, a weight that falls with its rank and its score for the wanted class that suits it best. */
async function promisesOf(
  { pool, labeled, seed, work }: Selection,
  wanted: number[],
  centre: Float32Array,
): Promise<Float32Array> {
  const random = seeded(seed, 'wanted');
  const advance = work.stage('Looking for the wanted classes', pool.size);
  const features = await pool.features();
  // Class 0 is all the rest.
  const given = labeled.targets.map((own) => 1 + wanted.findIndex((label) => own.includes(label)));
  const known = directionsOf(
    await labeled.features(),
    centre,
    range(given.length).filter((row) => given[row] > 0),
  );
  const drawn = sampleOf(pool.size, CONTRASTING_ITEMS, random);
  const { distances } = await nearestAmong(takeRows(features, drawn), centre, known);
  const sample = sort(range(drawn.length), (place) => distances[place])
    .slice(LIKELY_MEMBERS * drawn.length)
    .map((place) => drawn[place]);
  const examples = {
    features: stackRows(await labeled.features(), takeRows(features, sample)),
    targets: [...given, ...sample.map(() => 0)].map((label) => [label]),
    classCount: 1 + wanted.length,
  };
  const { classifier } = await fitKernel(examples, centre, random);
  const scores = await mapScores(classifier, features, { advance });
  const leftOut = await leftOutScores(classifier, examples, range(examples.targets.length));
  sample.forEach((item, place) => rowOf(scores, item).set(rowOf(leftOut, given.length + place)));

  const promises = new Float32Array(pool.size);
  for (const k of range(1, examples.classCount)) {
    const own = perRow(scores, (row) => row[k]);
    const members = range(given.length).filter((row) => given[row] === k);
    // Items that score like the examples are all as likely, so among them only variety decides.
    const bar =
      members.length < FEWEST_FOR_A_BAR
        ? Infinity
        : (median(members, (row) => rowOf(leftOut, row)[k]) ?? Infinity);
    const sure = own.filter((score) => score >= bar).length;
    const ranked = range(pool.size).sort((a, b) => own[b] - own[a]);
    const scoreAt = (rank: number): number =>
      Math.max(Number.EPSILON, own[ranked[Math.min(pool.size - 1, rank)]]);
    const member = scoreAt(Math.max(MEMBER.rank, sure - 1));
    ranked.forEach((item, rank) => {
      promises[item] = Math.max(
        promises[item],
        promiseAt(rank, sure, own[item] / member) * leadAt(own[item] / scoreAt(MEMBER.rank)),
      );
    });
  }
  return promises;
}
