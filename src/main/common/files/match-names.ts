import { join, posix } from 'node:path';
import { flatGroup, group } from 'd3-array';
import { frameAt, wholeFileOf } from '../../domain/items/frame';
import { pageAt, pagePath, pagesByFile } from '../../domain/items/page';
import { someOf } from '../messages/words';
import { withoutExtension } from './paths';

type Spelling = (path: string) => string;

export interface Named {
  path: string;
  folder?: string;
}

export const ignoringCase: Spelling = (path) => path.normalize('NFC').toLowerCase();
/** A page's number is no part of its file's extension. */
const ignoringExtension: Spelling = (path) => {
  const [place, stem] = [pageAt(path), ignoringCase(withoutExtension(path))];
  return place ? pagePath({ ...place, file: stem }) : stem;
};

/**
 * Finds the items that a table's name can mean: one, none, or several if it is ambiguous.
 * Names come with backslashes, another case, no extension, no folders, or the folders above the pool,
 * perhaps those of another machine. Each reading is tried only if no stricter one fits.
 * The items are in `folder`, or else each in its own.
 */
export function nameMatcher<Item extends Named>(items: Item[], folder?: string): (name: string) => Item[] {
  const indexBy = (spell: Spelling): ((key: string) => Item[] | undefined) => {
    let index: Map<string, Item[]> | undefined;
    return (key) => (index ??= group(items, ({ path }) => spell(path))).get(key);
  };
  const exact = indexBy((path) => path);
  const caseless = indexBy(ignoringCase);
  const stems = indexBy(ignoringExtension);
  const bareNames = indexBy((path) => ignoringCase(posix.basename(path)));
  const bareStems = indexBy((path) => ignoringExtension(posix.basename(path)));
  const folderOf = (item: Item): string => folder ?? item.folder ?? '';
  const roots = [...new Set(items.map(folderOf))].map((root) => ({ root, parts: partsOf(root) }));

  const find = (path: string): Item[] | undefined => {
    const plain = ignoringCase(path);
    return exact(path) ?? caseless(plain) ?? stems(plain) ?? bareNames(plain) ?? bareStems(plain);
  };

  /** Only a pool's own name may be cut off: `test/1.jpg` is not the `1.jpg` of a pool named `train`. */
  function* readingsBelowRoots(path: string): Generator<Item[] | undefined> {
    const [parts, plain] = [path.split('/'), partsOf(path)];
    for (let cut = 1; cut < parts.length; cut++) {
      // Of two folders with one name, the folders above them tell which is meant.
      const fits = roots.map((each) => sharedEnding(each.parts, plain.slice(0, cut)));
      const meant = roots.flatMap(({ root }, place) => (fits[place] === Math.max(1, ...fits) ? root : []));
      if (meant.length > 0)
        yield find(parts.slice(cut).join('/'))?.filter((item) => meant.includes(folderOf(item)));
    }
  }

  return (name) => {
    const path = withSlashes(name).replace(/#page=1$/, '');
    return exact(name) ?? find(path) ?? [...readingsBelowRoots(path)].find((found) => found?.length) ?? [];
  };
}

function partsOf(path: string): string[] {
  return ignoringCase(withSlashes(path)).split('/');
}

function sharedEnding(a: string[], b: string[]): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

export function withSlashes(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

/** The items that a name could mean, for a message. Equal paths need their folders. */
export function describeNamesakes(items: Named[]): string {
  const areApart = items.some(({ folder }) => folder !== items[0].folder);
  return someOf(items.map(({ path, folder = '' }) => (areApart ? join(folder, path) : path)));
}

/** Like `nameMatcher`, but a clip's name means all its frames, and a TIFF's all its pages. */
export function fileMatcher<Item extends Required<Named>>(
  items: Item[],
  matcherOf: <File extends Named>(files: File[]) => (name: string) => File[] = nameMatcher,
): (name: string) => Item[][] {
  const frames = items.filter(({ path }) => frameAt(path));
  const clips = flatGroup(
    frames,
    ({ folder }) => folder,
    ({ path }) => wholeFileOf(path),
  );
  const pagesWith = new Map(pagesByFile(items).flatMap((pages) => pages.map((page) => [page, pages])));
  const match = matcherOf([
    ...items.map((item) => ({ folder: item.folder, path: item.path, members: [item] })),
    ...clips.map(([folder, path, members]) => ({ folder, path, members })),
  ]);
  return (name) => match(name).map(({ members }) => (!pageAt(name) && pagesWith.get(members[0])) || members);
}
