// Which of a folder's or an archive's own images the names in one of its files mean.
import { posix } from 'node:path';
import { group } from 'd3-array';
import { nameMatcher } from '../../common/files/match-names';
import type { Answer } from './answers';

/** The name of a copy in one of our packages. */
export const PACKAGED = /(^|\/)\d{4,}-k[0-9a-f]{12}[^/]*$/i;

/** A name is looked for below its own file first. A file that names none of the images is about others. */
export function withOwnImages(answers: Answer[], file: string, images: string[]): Answer[] {
  if (images.length === 0) return answers;
  const folder = posix.dirname(file);
  // `train.csv` names the images of `train/`, and FiftyOne's `labels.json` those of `data/`.
  const homes = [
    posix.join(folder, posix.parse(file).name),
    posix.join(folder, 'data'),
    folder,
    posix.dirname(folder),
    '.',
  ];
  const matchers = [...new Set(homes)].map((home) => {
    const prefix = home === '.' ? '' : `${home}/`;
    const own = images.flatMap((whole) =>
      whole.startsWith(prefix) ? { whole, path: whole.slice(prefix.length) } : [],
    );
    return nameMatcher(own, posix.basename(home));
  });
  const byName = group(images, (path) => posix.basename(path));
  let matched = 0;
  const all = answers.map((answer): Answer => {
    const [name = '', ...keys] = answer.names;
    const path = name.replaceAll('\\', '/');
    const namesakes = byName.get(posix.basename(path)) ?? [];
    // It may have the folders of another machine before it, or lack those of the export.
    const [image, another] =
      matchers.map((match) => match(name).map(({ whole }) => whole)).find(({ length }) => length > 0) ??
      namesakes.filter((own) => path.endsWith(`/${own}`) || own.endsWith(`/${path}`));
    if (image || namesakes.length > 0 || keys.length > 0 || PACKAGED.test(name)) matched++;
    return image && !another ? { ...answer, names: [image, ...keys], fallback: name } : answer;
  });
  return matched > 0 ? all : [];
}
