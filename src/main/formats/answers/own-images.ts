// Which of a folder's or an archive's own images the names in one of its files mean.
import { posix } from 'node:path';
import { group } from 'd3-array';
import { foldersAround } from '../../common/files/folders';
import { nameMatcher } from '../../common/files/match-names';
import { frameNamedBy } from '../../domain/items/frame';
import type { Answer } from './answers';

type Matcher = (name: string) => { whole: string }[];

/** The name of a copy in one of our packages. */
export const PACKAGED = /(^|\/)\d{4,}-k[0-9a-f]{12}[^/]*$/i;

/**
 * Gives a `file`'s answers the paths of these images. A name is looked for below its own file first. A file that names
 * none of the images is about others.
 */
export function ownImageNamer(images: string[]): (answers: Answer[], file: string) => Answer[] {
  if (images.length === 0) return (answers) => answers;
  const byName = group(images, (path) => posix.basename(path));
  const folders = foldersAround(images);
  const matchers = new Map<string, Matcher>();
  function matcherIn(home: string): Matcher {
    const prefix = home === '.' ? '' : `${home}/`;
    const ownOf = (whole: string) =>
      whole.startsWith(prefix) ? { whole, path: whole.slice(prefix.length) } : [];
    const matcher = matchers.get(home) ?? nameMatcher(images.flatMap(ownOf), posix.basename(home));
    matchers.set(home, matcher);
    return matcher;
  }
  return (answers, file) => {
    const folder = posix.dirname(file);
    // `train.csv` names the images of `train/`, and FiftyOne's `labels.json` those of `data/`.
    const homes = [
      posix.join(folder, posix.parse(file).name),
      posix.join(folder, 'data'),
      folder,
      posix.dirname(folder),
      '.',
    ];
    return named(answers, [...new Set(homes)].filter((home) => folders.has(home)).map(matcherIn), byName);
  };
}

export function withOwnImages(answers: Answer[], file: string, images: string[]): Answer[] {
  return ownImageNamer(images)(answers, file);
}

function named(answers: Answer[], matchers: Matcher[], byName: Map<string, string[]>): Answer[] {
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
    // An exported frame may be of a clip in the pool.
    const fallback = frameNamedBy(answer.fallback ?? '') ? answer.fallback : name;
    return image && !another ? { ...answer, names: [image, ...keys], fallback } : answer;
  });
  return matched > 0 ? all : [];
}
