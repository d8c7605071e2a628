// Bursts that only the pictures tell of: files that are next to each other, and much more alike than files further apart.
import { mean, median, merge, pairs, range, sort } from 'd3-array';
import { evenChunksOf } from '../../common/collections/chunks';
import { countBy } from '../../common/collections/count-by';
import type { Work } from '../../common/control/work';
import { columnMeans, directionsOf, dot, rowOf, takeRows, type Matrix } from '../../compute/matrix';
import { sampleOf, seeded } from '../../compute/random';

export type Pair = [number, number];
type Distance = (pair: Pair) => number;

/** Each stretch of so many files is judged by itself, so that time is linear and one camera's bursts are not lost among the rest. */
const STRETCH = 4000;
/** A spoiled frame or two do not end a burst. */
const NEAR_LAGS = [1, 2, 3];
/** Pairs this far apart are decoys: they show how alike a folder's files are by chance, or by being of one class. */
const FAR_LAGS = [12, 20, 33, 50];
/** Under some distance, neighbours must outnumber the decoys so many times. A few decoys are imagined, against luck. */
const EVIDENCE = { ratio: 10, atFirstSight: 4, imaginedDecoys: 2 };
export const FEWEST_TO_COMPARE = EVIDENCE.ratio * EVIDENCE.imaginedDecoys;
/** A false link costs this many true ones, and no more than this share of the decoys may pass. */
const FALSE_LINKS = { cost: 2, most: 0.025 };
const REFERENCES = { drawn: 48, nearest: 3 };
/** The files of a small class are neighbours too. Those of a burst are nearer than this, or drift by so many standard errors. */
const ONE_THING = { distance: 0.7, drift: 4 };

/** A sequence is a list of folders, and a folder is a list of rows in the order of their files. */
export async function alikeNeighbours(
  features: Matrix,
  sequences: number[][][],
  work: Work,
): Promise<Pair[]> {
  const stretches = sequences.flatMap((folders) => {
    const files = folders.flatMap((rows, folder) => rows.map((row) => ({ row, folder })));
    return evenChunksOf(files, STRETCH);
  });
  const advance = work.stage('Finding bursts', stretches.length);
  const links: Pair[][] = [];
  for (const files of stretches) {
    const own = takeRows(
      features,
      files.map(({ row }) => row),
    );
    const found = linksWithin(
      directionsOf(own, columnMeans(own)),
      files.map(({ folder }) => folder),
    );
    links.push(found.map(([one, other]) => [files[one].row, files[other].row]));
    await advance();
  }
  return links.flat();
}

function linksWithin(directions: Matrix, folders: number[]): Pair[] {
  const apart = (lag: number): Pair[] =>
    range(folders.length - lag)
      .filter((place) => folders[place] === folders[place + lag])
      .map((place) => [place, place + lag]);
  const plain: Distance = ([one, other]) => 2 - 2 * dot(rowOf(directions, one), rowOf(directions, other));
  const trial = { neighbours: apart(1), decoys: merge<Pair>(FAR_LAGS.map(apart)), folders };
  // Most stretches have no bursts, which a part of the decoys shows already.
  const stride = Math.ceil(trial.decoys.length / STRETCH);
  const some = trial.decoys.filter((_, place) => place % stride === 0);
  if (weigh({ ...trial, decoys: some }, plain).ratio < EVIDENCE.atFirstSight) return [];

  // Blurry or empty pictures are all alike, so a distance counts against how near each end is to other files.
  const references = sampleOf(folders.length, REFERENCES.drawn, seeded(0, 'references'));
  const scales = folders.map((_, place) => {
    const distances = references.flatMap((other) => (other === place ? [] : plain([place, other])));
    return Math.max(1e-3, mean(sort(distances).slice(0, REFERENCES.nearest)) ?? 0);
  });
  const relative: Distance = (pair) => plain(pair) / Math.sqrt(scales[pair[0]] * scales[pair[1]]);
  const { ratio, threshold } = weigh(trial, relative);
  if (ratio < EVIDENCE.ratio) return [];

  const isLinked = (pair: Pair): boolean => relative(pair) <= threshold;
  const isClose = (median(trial.neighbours.filter(isLinked), plain) ?? Infinity) < ONE_THING.distance;
  return isClose || driftOf(apart(2), relative, threshold) > ONE_THING.drift
    ? NEAR_LAGS.flatMap(apart).filter(isLinked)
    : [];
}

/** How far neighbours outnumber decoys at the best distance, and the distance that tells the two apart best. */
function weigh(
  { neighbours, decoys, folders }: { neighbours: Pair[]; decoys: Pair[]; folders: number[] },
  distance: Distance,
): { ratio: number; threshold: number } {
  // A folder's decoys weigh as much as its neighbours, and a folder too small for decoys says nothing.
  const folderOf = ([first]: Pair): number => folders[first];
  const [sizes, spares] = [countBy(neighbours, folderOf), countBy(decoys, folderOf)];
  const judged = neighbours.filter((pair) => spares.has(folderOf(pair)));
  const all = [
    ...judged.map((pair) => ({ at: distance(pair), hit: 1, decoy: 0 })),
    ...decoys.map((pair) => ({
      at: distance(pair),
      hit: 0,
      decoy: (sizes.get(folderOf(pair)) ?? 0) / (spares.get(folderOf(pair)) ?? 1),
    })),
  ];
  const best = { ratio: 0, threshold: -Infinity, gain: 0 };
  let [hits, misses] = [0, 0];
  // Decoys go first among equals, or a folder of identical pictures would pass.
  for (const { at, hit, decoy } of all.sort((a, b) => a.at - b.at || a.hit - b.hit)) {
    [hits, misses] = [hits + hit, misses + decoy];
    if (misses > FALSE_LINKS.most * judged.length) break;
    best.ratio = Math.max(best.ratio, hits / (misses + EVIDENCE.imaginedDecoys));
    const gain = hits - FALSE_LINKS.cost * misses;
    if (gain > best.gain) Object.assign(best, { gain, threshold: at });
  }
  return best;
}

/** Of three linked files in a row, the ends are the farthest apart one time in three, unless their order means something. */
function driftOf(ends: Pair[], distance: Distance, threshold: number): number {
  const triples = ends
    .map(([first, last]) => [distance([first, last]), ...pairs([first, first + 1, last]).map(distance)])
    .filter((sides) => sides.every((side) => side <= threshold));
  const drifting = triples.filter(([across, ...steps]) => steps.every((step) => step < across)).length;
  return (drifting - triples.length / 3) / Math.sqrt((2 * triples.length) / 9);
}
