// Items that show one moment or one thing are one piece of evidence. docs/method.md has the rules.
import { groups, pairs, range, sort } from 'd3-array';
import { evenChunksOf } from '../../common/collections/chunks';
import { countBy } from '../../common/collections/count-by';
import { DisjointSets } from '../../common/collections/disjoint-sets';
import type { Work } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { frameAt } from '../../domain/items/frame';
import type { Capture, Item } from '../../domain/items/item';
import { pagesByFile } from '../../domain/items/page';
import { alikeNeighbours, FEWEST_TO_COMPARE, type Pair } from './alike-neighbours';

export interface Shot extends Omit<Item, 'id' | 'width' | 'height'>, Pick<Capture, 'taken' | 'camera'> {
  /** It has been taken out of its place in the pool, as labeled images are. */
  isApart: boolean;
}

const LONGEST_PAUSE_MS = 10_000;
/** No camera takes more in a second. Its clock was not running, or a program wrote the time. */
const MOST_AT_ONE_TIME = 30;
/** Or a fixed camera's whole season would be one burst. */
export const LONGEST_BURST = 100;

/** The bursts, as places among the shots. The features are asked for only if they could tell anything. */
export async function findBursts(
  given: Shot[],
  featuresOfAll: () => Promise<Matrix>,
  work: Work,
): Promise<number[][]> {
  const shots = withRunningClocks(given);
  const order = orderOf(shots);
  const sets = new DisjointSets(shots.length);
  sets.joinBy((row) => clipOf(shots[row]));
  for (const pages of pagesByFile(shots.map(({ folder, path }, row) => ({ folder, path, row }))))
    for (const [one, next] of pairs(pages)) sets.join(one.row, next.row);
  for (const pair of shotsSecondsApart(shots, order)) sets.join(...pair);

  const stills = order.filter((row) => !frameAt(shots[row].path));
  if (stills.length >= FEWEST_TO_COMPARE)
    for (const pair of await alikeNeighbours(await featuresOfAll(), sequencesOf(shots, stills), work))
      sets.join(...pair);

  // Copies are Health's finding. They matter here only as the way from one folder's burst to another's.
  const inBursts = new Set<string>();
  for (const row of order) {
    const leader = sets.leaderOf(row);
    if (leader !== row) inBursts.add(shots[row].hash).add(shots[leader].hash);
  }
  sets.joinBy((row) => (inBursts.has(shots[row].hash) ? shots[row].hash : undefined));

  const members = order.filter((row) => inBursts.has(shots[row].hash));
  return groups(members, (row) => sets.leaderOf(row))
    .flatMap(([, chain]) =>
      evenChunksOf(
        groups(chain, (row) => shots[row].hash).map(([, copies]) => copies),
        LONGEST_BURST,
      ),
    )
    .flatMap((pictures) => (pictures.length > 1 ? [pictures.flat()] : []));
}

function withRunningClocks(shots: Shot[]): Shot[] {
  const momentOf = ({ taken, camera }: Shot): string => `${taken} ${camera}`;
  const crowds = countBy(
    shots.filter(({ taken }) => taken !== undefined),
    momentOf,
  );
  return shots.map((shot) =>
    shot.taken !== undefined && (crowds.get(momentOf(shot)) ?? 0) > MOST_AT_ONE_TIME
      ? { ...shot, taken: undefined }
      : shot,
  );
}

/** By time where there is one, and then by name with `2` before `10`. A collator would take far longer. */
function orderOf(shots: Shot[]): number[] {
  const names = shots.map(({ path }) =>
    path.slice(path.lastIndexOf('/') + 1).replace(/\d+/g, (digits) => digits.padStart(16, '0')),
  );
  return sort(
    range(shots.length),
    (row) => shots[row].taken ?? Infinity,
    (row) => names[row],
  );
}

function clipOf({ folder, path }: Shot): string | undefined {
  const frame = frameAt(path);
  return frame && `${folder}/${frame.clip}`;
}

function directoryOf({ folder, path }: Shot): string {
  return `${folder}/${path.slice(0, path.lastIndexOf('/') + 1)}`;
}

/** Cameras of one model have the same name, so the folder tells them apart. */
function shotsSecondsApart(shots: Shot[], order: number[]): Pair[] {
  const timed = order.filter((row) => shots[row].taken !== undefined);
  return groups(timed, (row) => shots[row].camera)
    .flatMap(([, own]) => [
      ...groups(own, (row) => directoryOf(shots[row])).flatMap(([, together]) => pairs(together)),
      ...pairs(own).filter((pair) => pair.some((row) => shots[row].isApart)),
    ])
    .filter(([first, next]) => Number(shots[next].taken) - Number(shots[first].taken) <= LONGEST_PAUSE_MS);
}

/** Each source's folders; and all of them as one, since sorting images into folders parts their bursts. */
function sequencesOf(shots: Shot[], order: number[]): number[][][] {
  const bySource = groups(
    order,
    (row) => shots[row].folder,
    (row) => directoryOf(shots[row]),
  ).map(([, directories]) => directories.map(([, rows]) => rows));
  return bySource.flat().length > 1 ? [...bySource, [order]] : bySource;
}
