import type { ImageFacts } from '../../analysis/survey/image-scores';
import type { Work } from '../../common/control/work';
import type { Item } from '../../domain/items/item';
import type { QualitySignals } from '../../images/quality';
import { fileOf } from '../../store/items';
import type { Project } from '../../store/project';
import { notAsAdded } from '../item-file';
import { Pass } from './pass';
import { readImages } from './read-images';

/** What the cache lacks is made again from the files. */
export async function factsOf(items: Item[], project: Project, work: Work): Promise<ImageFacts[]> {
  const stored = () => project.cache.qualities<QualitySignals>(items.map(({ hash }) => hash));
  let qualities = stored();
  const lacking = items.filter((_, row) => !qualities[row]);
  if (lacking.length > 0) {
    await readImages(lacking.map(fileOf), new Pass(project, work));
    qualities = stored();
  }
  return items.map((item, row) => {
    const quality = qualities[row];
    if (!quality) throw notAsAdded(item);
    return { width: item.width, height: item.height, ...quality };
  });
}
