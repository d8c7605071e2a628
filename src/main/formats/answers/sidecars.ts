// A sidecar is a file about one image, which has that image's name.
import { posix } from 'node:path';
import { greatest, group } from 'd3-array';
import { kindByName } from '../../common/files/file-names';
import { withoutExtension } from '../../common/files/paths';

/** A file of such a name may be about a whole folder, whatever its images are called. */
const OF_A_FOLDER = /^(labels?|annotations?|metadata|classes|train|val|test|data|images?)$/i;

export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** Gives the image that `a.json` or `a.jpg.json` is about: the one beside it, or else in the most similar folder. */
export function imageFinder(images: string[]): (path: string) => string | undefined {
  // Of a RAW file and its JPEG, only the latter is read.
  const ordered = [
    ...images.filter((path) => kindByName(path) !== 'image'),
    ...images.filter((path) => kindByName(path) === 'image'),
  ];
  const beside = new Map(
    ordered.flatMap((path) => [
      [withoutExtension(path), path],
      [path, path],
    ]),
  );
  const namesakes = group(beside.keys(), (key) => posix.basename(key));
  return (path) => {
    const stem = stemOf(path);
    const [own, others] = [beside.get(withoutExtension(path)), namesakes.get(stem)];
    if (OF_A_FOLDER.test(stem)) return undefined;
    if (own !== undefined || !others) return own;
    const scoreOf = (key: string): number => likeness(withoutExtension(path).split('/'), key.split('/'));
    const best = greatest(others, scoreOf) ?? '';
    return others.some((key) => key !== best && scoreOf(key) === scoreOf(best))
      ? undefined
      : beside.get(best);
  };
}

/** How many parts two paths share at their starts and at their ends. */
function likeness(one: string[], other: string[]): number {
  const shared = (isSame: (place: number) => boolean): number => {
    let length = 0;
    while (length < Math.min(one.length, other.length) && isSame(length)) length++;
    return length;
  };
  return (
    shared((place) => one[place] === other[place]) +
    shared((place) => one.at(-1 - place) === other.at(-1 - place))
  );
}
