// A folder of masks may have any name, and a class may be called "mask". So a few of the pictures are looked at.
import { posix } from 'node:path';
import { group, groups } from 'd3-array';
import { colourCountOf, type ColourCount } from './colour-count';
import { IMAGE_FOLDER, LOSSLESS, MASK_FOLDER, masksAmong, type MaskHints } from './masks';
import { stemOf } from './sidecars';

type Look = (path: string) => Promise<ColourCount | undefined>;

const MOST_COLOURS = 32;
const PICTURES_TRIED = 3;
const FOLDERS_TRIED = 100;

/** The masks among a labeled set's `images`, by their names and by what they show. */
export async function findMasks(
  images: string[],
  read: (path: string) => Promise<Buffer>,
  hints: MaskHints,
): Promise<Set<string>> {
  const masks = masksAmong(images, hints);
  if (!images.some((path) => LOSSLESS.test(path))) return masks;
  const look: Look = (path) => read(path).then(colourCountOf, () => undefined);
  if (hints.areExpected && masks.size === 0 && images.every((path) => LOSSLESS.test(path))) {
    const seen = await Promise.all(images.slice(0, PICTURES_TRIED).map(look));
    const isOneFolder = new Set(images.map((path) => posix.dirname(path))).size === 1;
    if (isOneFolder && seen.every((one) => one && one.colours <= MOST_COLOURS)) return new Set(images);
  }
  const folders = groups(images, (path) => posix.dirname(path));
  if (folders.length < 2) return masks;

  const levels = group(folders, ([folder]) => posix.dirname(folder));
  for (const level of levels.values()) {
    if (level.length < 2 || level.some(([folder]) => IMAGE_FOLDER.test(posix.basename(folder)))) continue;
    for (const [folder, own] of level)
      if (MASK_FOLDER.test(posix.basename(folder)) && masks.has(own[0]) && (await areInColour(own, look)))
        for (const path of own) masks.delete(path);
  }

  const partnerOf = partnerFinder(images.filter((path) => !masks.has(path)));
  const suspects = folders.filter(
    ([folder, own]) =>
      !hints.classes?.includes(posix.basename(folder)) &&
      own.every((path) => LOSSLESS.test(path) && !masks.has(path) && partnerOf(path)),
  );
  for (const [, own] of suspects.slice(0, FOLDERS_TRIED))
    if (await areOfPartners(own, partnerOf, look)) for (const path of own) masks.add(path);
  return masks;
}

function isFlat({ colours, hasBlack }: ColourCount): boolean {
  return hasBlack && colours <= MOST_COLOURS;
}

async function areInColour(paths: string[], look: Look): Promise<boolean> {
  const seen = await Promise.all(paths.slice(0, PICTURES_TRIED).map(look));
  return seen.every((one) => one && !one.isGrey && !isFlat(one));
}

/** Gives an image of another folder with the same name, or with the same number before a last word, as `21_manual` and `21_training` have. */
function partnerFinder(images: string[]): (path: string) => string | undefined {
  const keyOf = (path: string): string => stemOf(path).replace(/(?<=\d)[-_. ]\p{L}+\d?$/u, '');
  const namesakes = group(images, keyOf);
  return (path) => namesakes.get(keyOf(path))?.find((other) => posix.dirname(other) !== posix.dirname(path));
}

/** Each is a few flat colours on black, and as large as its partner, which is richer. */
async function areOfPartners(
  paths: string[],
  partnerOf: (path: string) => string | undefined,
  look: Look,
): Promise<boolean> {
  let isMarked = false;
  for (const path of paths.slice(0, PICTURES_TRIED)) {
    const own = await look(path);
    const partner = own && isFlat(own) ? await look(partnerOf(path) ?? path) : undefined;
    if (!own || partner?.size !== own.size) return false;
    if (partner.colours <= MOST_COLOURS && (partner.isGrey || !own.isGrey)) return false;
    isMarked ||= own.colours > 1;
  }
  return isMarked;
}
