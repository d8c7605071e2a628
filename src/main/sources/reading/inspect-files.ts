import type { Work } from '../../common/control/work';
import type { Item, PictureEdit } from '../../domain/items/item';
import { fileOf } from '../../store/items';
import type { Project } from '../../store/project';
import { NO_FOLDER } from '../../store/sources';
import { editBetween } from '../resemblance';
import { Pass } from './pass';
import { readImages } from './read-images';

/** A `replaced` file shows another picture, or may. */
export type FileChange = PictureEdit | 'gone';

/** By item id, what has become of the files that are not as they were at the last scan. */
export async function fileChangesOf(
  project: Project,
  { items: all }: { items: Item[] },
  work: Work,
): Promise<Map<number, FileChange>> {
  const items = all.filter(({ folder }) => folder !== NO_FOLDER);
  const readings = await readImages([...new Set(items.map(fileOf))], new Pass(project, work));
  const hashes = new Map(
    readings.map((reading) => [reading.file, 'hash' in reading ? reading.hash : undefined]),
  );
  return new Map(
    items.flatMap((item): [number, FileChange][] => {
      const hash = hashes.get(fileOf(item));
      if (hash === item.hash) return [];
      if (hash === undefined) return [[item.id, 'gone']];
      return [[item.id, editBetween(project.cache, [item.hash, hash]) ?? 'replaced']];
    }),
  );
}
