import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pMap from 'p-map';
import type { Work } from '../../../common/control/work';
import type { Item } from '../../../domain/items/item';
import { CONCURRENCY } from '../../../images/decode';
import { faithfulCopyOf, type FaithfulCopy, type Trainer } from '../../../images/faithful-copy';
import { readItem } from '../../../sources/item-file';

export interface CopyRequest {
  folder: string;
  /** `stem` is a path within the folder, with no extension. */
  images: { item: Item; stem: string }[];
  trainer: Trainer;
}

export interface Copied extends Pick<FaithfulCopy, 'change'> {
  /** Within the folder. */
  file: string;
}

/** The images of a dataset. */
export function copyImages({ folder, images, trainer }: CopyRequest, work: Work): Promise<Copied[]> {
  const advance = work.stage('Copying images', images.length);
  async function copy({ item, stem }: CopyRequest['images'][number]): Promise<Copied> {
    const { bytes, extension, change } = await faithfulCopyOf(await readItem(item), trainer);
    const file = `${stem}.${extension}`;
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), bytes, { flag: 'wx' });
    await advance();
    return { file, change };
  }
  return pMap(images, copy, { concurrency: CONCURRENCY });
}
