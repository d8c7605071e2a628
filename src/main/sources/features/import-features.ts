import { chunksOf } from '../../common/collections/chunks';
import type { Advance, Work } from '../../common/control/work';
import { nameMatcher } from '../../common/files/match-names';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { takeRows } from '../../compute/matrix';
import type { Imported } from '../../features/choice';
import { readFeatures } from '../../formats/feature-files';
import type { Cache } from '../../store/cache';
import { itemsIn, presentInPool, type FoundImage } from '../../store/items';
import type { Project } from '../../store/project';
import { NO_FOLDER } from '../../store/sources';
import { rowItem } from '../row-item';

const PREFIX = 'imported ';

export interface RowChanges {
  /** These two are ids. */
  gone: number[];
  back: number[];
  /** Names. */
  added: string[];
}

export function importedId({ fingerprint }: Imported): string {
  return PREFIX + fingerprint;
}

/** The changes in one piece of an import. It is small, so that the engine is never long at one. */
const ROWS_A_PIECE = 2500;

/** Caches a features file whose rows are the items, and delivers how those differ from the project's. */
export async function importRows(
  { db, cache }: Project,
  { source }: { source: Imported },
  work: Work,
  deliver: (piece: RowChanges) => void,
): Promise<void> {
  const names = new Set<string>();
  await cacheRows(source, cache, work, (name) => {
    if (names.size === names.add(name).size)
      throw new UserError(`${source.file} has two rows named "${name}". Keep one.`);
    return rowItem(name).hash;
  });
  if (names.size === 0) throw new UserError(`${source.file} has no rows.`);

  const known = itemsIn(db, { folder: NO_FOLDER });
  const turned = known.filter(({ path, missing }) => names.delete(path) === Boolean(missing));
  for (const some of chunksOf(turned, ROWS_A_PIECE)) {
    const idsOf = (missing: number): number[] =>
      some.flatMap((item) => (item.missing === missing ? item.id : []));
    deliver({ gone: idsOf(0), back: idsOf(1), added: [] });
  }
  for (const added of chunksOf([...names], ROWS_A_PIECE)) deliver({ gone: [], back: [], added });
}

/** Caches the rows of a features file for images in one folder, and returns those that have none. */
export async function importForImages<Image extends FoundImage>(
  source: Imported,
  { images, folder, isPool }: { images: Image[]; folder: string; isPool: boolean },
  { db, cache }: Project,
  work: Work,
): Promise<Image[]> {
  const match = nameMatcher(images, folder);
  // A bare "1.png" that names an image of the pool must not be taken for a labeled "cat/1.png".
  const matchInPool = isPool ? undefined : nameMatcher(presentInPool(db));
  const lacking = new Set(images);

  await cacheRows(source, cache, work, (name) => {
    const found = matchInPool?.(name).length ? [] : match(name);
    if (found.length > 1)
      throw new UserError(
        `"${name}" in ${source.file} could be any of ${someOf(found.map(({ path }) => path))}. Give its whole path.`,
      );
    if (found.length === 1 && !lacking.delete(found[0]))
      throw new UserError(`${source.file} has two rows for ${found[0].path}. Keep one.`);
    return found.at(0)?.hash;
  });
  return [...lacking];
}

/** `hashFor` says under which hash to keep a named row, if at all. */
async function cacheRows(
  source: Imported,
  cache: Cache,
  work: Work,
  hashFor: (name: string) => string | undefined,
): Promise<void> {
  const extractor = importedId(source);
  const cached = cache.hashesWithFeatures(extractor);
  let advance: Advance | undefined;
  for await (const { names, features, total } of readFeatures(source.file)) {
    advance ??= work.stage('Reading features', total);
    const wanted = names.flatMap((name, row) => {
      const hash = hashFor(name);
      return hash === undefined || cached.has(hash) ? [] : { row, hash };
    });
    const [rows, hashes] = [wanted.map(({ row }) => row), wanted.map(({ hash }) => hash)];
    cache.saveFeatures({ extractor, hashes, features: takeRows(features, rows) });
    await advance(names.length);
  }
  cache.forgetFeatures(PREFIX, extractor);
}
