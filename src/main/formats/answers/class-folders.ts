// Which of an image's folders is its class.
import { isDeepStrictEqual } from 'node:util';
import { group, sort } from 'd3-array';
import { someOf } from '../../common/messages/words';
import { plainHeading } from '../tables/headings';

/** Such as `train`, `seg_test` and `val2017`, and folders that only say that they hold images. */
const CONTAINER =
  /^((seg[-_ ])?(train(ing)?|test(ing)?|val(id(ation)?)?|eval(uation)?|dev|holdout)([-_ ]?(set|data|dataset|images?|imgs?|split|\d+))?|seg[-_ ]pred|images|imgs|jpegimages|data|dataset|label+ed|job-\d+)$/i;
/** Alone among other folders, these are as likely to be classes. */
const ALSO_A_CLASS = /^(train|valid|dev|data)$/i;

export function meansUnlabeled(name: string): boolean {
  return /^(un(label+ed|sorted|annotated|tagged)(data|images)?|no(label|class)|notlabel+ed|to(label|sort|do))$/.test(
    plainHeading(name),
  );
}

interface ClassFolders {
  /** For each path, if it has one. */
  classes: (string | undefined)[];
  details: string[];
  warnings: string[];
}

interface Place {
  image: number;
  /** Those that are left to look at. */
  folders: string[];
}

/** The class of `cat/a.jpg`, `cat/day 2/a.jpg`, `train/cat/a.jpg` and, beside `pets/dog`, of `pets/cat/a.jpg` is `cat`. */
export function classFoldersOf(paths: string[], known: string[] = []): ClassFolders {
  const lookedThrough: string[] = [];
  const isKnown = (name: string): boolean => known.includes(name);
  let places = paths.map((path, image): Place => ({ image, folders: path.split('/').slice(0, -1) }));
  for (;;) {
    const inFolders = places.filter(({ folders }) => folders.length > 0 && !meansUnlabeled(folders[0]));
    const level = group(inFolders, ({ folders }) => folders[0]);
    const inner = new Map([...level].map(([name, own]) => [name, subfoldersOf(own)]));
    const through = foldersToLookThrough(level, inner, isKnown);
    if (through.length === 0) {
      const classes = Array<string | undefined>(paths.length).fill(undefined);
      for (const { image, folders } of inFolders) classes[image] = folders[0];
      const details = lookedThrough.length > 0 ? [`looking through ${someOf(lookedThrough, 5)}`] : [];
      return { classes, details, warnings: doubtsAbout(inner, isKnown) };
    }
    lookedThrough.push(...through);
    const classesWithin = new Set(
      through.flatMap((name) => inner.get(name) ?? []).filter((name) => !CONTAINER.test(name)),
    );
    places = [...level].flatMap(([name, own]) => {
      // Beside splits that hold the classes, a folder is one of those, or is another split, or is neither.
      const isSplit =
        through.includes(name) ||
        inner.get(name)?.some((within) => classesWithin.has(within) && !classesWithin.has(name));
      if (isSplit) return own.map(({ image, folders }) => ({ image, folders: folders.slice(1) }));
      return classesWithin.size === 0 || classesWithin.has(name) || isKnown(name) ? own : [];
    });
  }
}

function subfoldersOf(places: Place[]): string[] {
  return sort(new Set(places.flatMap(({ folders }) => folders.slice(1, 2))));
}

function foldersToLookThrough(
  level: Map<string, Place[]>,
  inner: Map<string, string[]>,
  isKnown: (name: string) => boolean,
): string[] {
  const names = [...level.keys()];
  const within = (name: string): string[] => inner.get(name) ?? [];
  const containers = names.filter((name) => CONTAINER.test(name));
  const [only] = containers;
  const isClass =
    containers.length === 1 &&
    ALSO_A_CLASS.test(only) &&
    within(only).length === 0 &&
    (names.length > 1 || isKnown(only));
  if (containers.length > 0 && !isClass) return containers;
  if (names.some(isKnown)) return [];
  if (names.flatMap(within).some(isKnown)) return names;
  // One folder above all the rest, as unzipping leaves. One class with a subfolder has images of its own too.
  const isWrapper =
    names.length === 1 &&
    (within(names[0]).length > 1 || level.get(names[0])?.every(({ folders }) => folders.length > 1));
  return isWrapper ? names : [];
}

function doubtsAbout(inner: Map<string, string[]>, isKnown: (name: string) => boolean): string[] {
  const [first = [], ...others] = inner.values();
  const unsure = [...inner.keys()].filter((name) => ALSO_A_CLASS.test(name) && !isKnown(name));
  const isRepeated =
    first.length > 1 &&
    others.length > 0 &&
    others.every((names) => isDeepStrictEqual(names, first)) &&
    !first.some((name) => CONTAINER.test(name));
  return [
    ...unsure.map(
      (name) =>
        `The folder "${name}" was taken for a class, since the others are. If it is a split, move it out.`,
    ),
    ...(isRepeated && ![...inner.keys()].some(isKnown)
      ? [
          `Each class folder has the same subfolders: ${someOf(first)}. If those are the classes, give one of the outer folders at a time.`,
        ]
      : []),
  ];
}
