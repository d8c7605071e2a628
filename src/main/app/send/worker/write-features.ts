import { join } from 'node:path';
import { sort } from 'd3-array';
import { count, someOf } from '../../../common/words';
import type { Work } from '../../../common/work';
import type { Item } from '../../../domain/item';
import { writeNpy } from '../../../formats/feature-files/npy';
import { featuresOf, featureSource } from '../../../sources/reading/item-features';
import { catalogueItems } from '../../../store/catalogue';
import { fileOf } from '../../../store/items';
import { Project } from '../../../store/project';
import { countUnread } from '../../../store/settings';
import { poolSource } from '../../../store/sources';

export function writeFeatures(
  { project: projectFolder, folder }: { project: string; folder: string },
  work: Work,
): Promise<{ images: number; warnings: string[] }> {
  return Project.with(projectFolder, async (project) => {
    const { db } = project;
    const { source } = featureSource(db, work);
    const pool = poolSource(db)?.folder;
    // A bare name would be taken for one of the pool's.
    const nameOf = (item: Item): string => (item.folder === pool ? item.path : fileOf(item));
    const all = sort(catalogueItems(db), nameOf);
    const items = all.filter((item) => fitsOnALine(nameOf(item)));
    const leftOut = all.map(nameOf).filter((name) => !fitsOnALine(name));

    const features = await featuresOf(items, source, project, work);
    work.stage('Writing the features');
    await writeNpy(join(folder, 'features.npy'), items.map(nameOf), features);
    const unread = countUnread(db);
    return {
      images: items.length,
      warnings: [
        leftOut.length > 0 &&
          `The features leave out ${count(leftOut.length, 'image')} with a line break in its name: ${someOf(leftOut.map((name) => JSON.stringify(name)))}.`,
        unread > 0 && `About ${count(unread, 'file')} of the pool are not read yet, and have no features.`,
      ].filter((warning) => warning !== false),
    };
  });
}

function fitsOnALine(name: string): boolean {
  return !/[\r\n]/.test(name);
}
