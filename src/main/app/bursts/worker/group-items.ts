import { groups } from 'd3-array';
import { findBursts, LONGEST_BURST } from '../../../analysis/bursts/find-bursts';
import { DisjointSets } from '../../../common/collections/disjoint-sets';
import type { Work } from '../../../common/control/work';
import { isBurst, valueFor } from '../../../domain/attributes/attribute';
import type { Item } from '../../../domain/items/item';
import { featureSource, featuresOf } from '../../../sources/features/item-features';
import { burstsOf } from '../../../store/bursts';
import { capturedValues } from '../../../store/captures';
import { catalogueItems } from '../../../store/catalogue';
import type { Database } from '../../../store/database';
import { idSpan } from '../../../store/items';
import { metadataColumns } from '../../../store/metadata';
import type { Project } from '../../../store/project';
import { poolSources } from '../../../store/sources';

/** Each item that is in a burst, with the first of that. Null if the project has just those already. */
export async function groupItems(
  project: Project,
  _: object,
  work: Work,
): Promise<[number, number][] | null> {
  const { db } = project;
  const all = catalogueItems(db);
  const { given, rest } = byOwnColumn(db, all);
  const [times, cameras] = [new Map(capturedValues(db, 'taken')), new Map(capturedValues(db, 'camera'))];
  const pool = new Set(poolSources(db).map((source) => source.folder));
  const found = await findBursts(
    rest.map((item) => ({
      ...item,
      taken: times.get(item.id),
      camera: cameras.get(item.id),
      isApart: !pool.has(item.folder),
    })),
    () => featuresOf(rest, featureSource(db, work).source, project, work),
    work,
  );
  const before = burstsOf(db);
  const lists = [
    ...given,
    ...found.map((rows) => rows.map((row) => rest[row].id)),
    ...interrupted(before, all),
  ];

  const sets = new DisjointSets(idSpan(db));
  for (const ids of lists) for (const id of ids) sets.join(ids[0], id);
  const members = [...new Set(lists.filter(({ length }) => length > 1).flat())];
  const isSame =
    members.length === before.size && members.every((id) => before.get(id) === sets.leaderOf(id));
  return isSame ? null : members.map((id) => [id, sets.leaderOf(id)]);
}

/** The user's own column of bursts decides where it has a value. One that very many share, such as "yes", names none. */
function byOwnColumn(db: Database, items: Item[]): { given: number[][]; rest: Item[] } {
  const column = metadataColumns(db).findLast(isBurst);
  if (!column) return { given: [], rest: items };
  const given = groups(items, ({ id }) => valueFor(column, id)).flatMap(([value, own]) =>
    Number.isNaN(value) || own.length > LONGEST_BURST ? [] : [own.map(({ id }) => id)],
  );
  const isGiven = new Set(given.flat());
  return { given, rest: items.filter(({ id }) => !isGiven.has(id)) };
}

/** A burst of which a part is unplugged or gone cannot be seen whole, so it stays as it was. */
function interrupted(bursts: Map<number, number>, present: Item[]): number[][] {
  const isPresent = new Set(present.map(({ id }) => id));
  return groups(bursts, ([, burst]) => burst)
    .map(([, members]) => members.map(([id]) => id))
    .filter((ids) => ids.some((id) => !isPresent.has(id)));
}
