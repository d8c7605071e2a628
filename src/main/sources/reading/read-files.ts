import { range } from 'd3-array';
import { count } from '../../common/messages/words';
import { pagePath } from '../../domain/items/page';
import { withLocalTimes } from '../clips/local-times';
import type { Pass, ScannedFile } from './pass';
import { readClips } from './read-clips';
import { readImages } from './read-images';

/** All that a folder's files hold: the images, their later pages if they are the pool's, and the clips' frames. */
export async function readFiles(
  { files, clips, isPool }: { files: string[]; clips: string[]; isPool: boolean },
  pass: Pass,
): Promise<ScannedFile[]> {
  const images = await readImages(files, pass, clips.length);
  const outlines = pass.project.cache.pageOutlines();
  const paged = images.flatMap((image) => {
    const outline = 'hash' in image && outlines.get(image.hash);
    return outline ? { file: image.file, ...outline } : [];
  });
  const later = paged.flatMap(({ file, pages }) =>
    range(2, pages + 1).map((page) => pagePath({ file, page })),
  );
  const notes = paged.flatMap(({ file, pages, leftOut }) => {
    const problem =
      isPool || pages === 1
        ? leftOut
        : `Its label is taken for the first of its ${count(pages, 'page')}. The others are read only in the pool.`;
    return problem ? { file, problem } : [];
  });
  const pages = isPool && later.length > 0 ? await readImages(later, pass, clips.length) : [];
  const all = images.concat(pages, notes, await readClips(clips, pass));
  return clips.length > 0 ? withLocalTimes(all) : all;
}
