// Pictures that are the labels of other pictures.
import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { group, groups } from 'd3-array';
import { foldersAbove, foldersAround } from '../../common/files/folders';
import { withoutExtension } from '../../common/files/paths';
import { PACKAGED } from './own-images';
import { stemOf } from './sidecars';

const WORD =
  'masks?|labels?|annot(ation)?s?|anns?|gts?|ground[-_ ]?truths?|seg(mentation)?s?|trimaps?|mattes?';
/** Such as `masks`, `train_masks`, `SegmentationClass`, `gtFine` and `ann_dir`. */
export const MASK_FOLDER = new RegExp(
  `^(segmentation(class|object)\\w*|gt(fine|coarse)|(train|val|test)annot|(.*[-_ ])?(${WORD})([-_ ]?(dir|png|images?|imgs?|train|val|test|\\d+))?)$`,
  'i',
);
/** Beside one of these, "mask" is something that a face wears. */
const OF_FACES =
  /^((no[nt]?|un|with(out)?|w\/?o|(in)?correct|improper)[-_ ]?(face[-_ ]?)?mask.*|no[-_ ]?labels?|seg[-_ ]?(train|test))$/i;
export const IMAGE_FOLDER =
  /^((.*[-_ ])?(images?|imgs?|photos?|originals?|inputs?|rgb|raw|frames)([-_ ].*)?|jpegimages|leftimg8bit|train|val|test|data)$/i;
/** As in `a_mask`, `a_mask_1`, `a_gtFine_color` and `mask_a`. */
const MARK = new RegExp(`[-_. ](${WORD}|gt(fine|coarse)_\\w+)([-_ ]?\\d)?$|^(mask|gt|seg)[-_]`, 'i');
/** A mask's values have to stay exact. */
export const LOSSLESS = /\.(png|tiff?|bmp|gif|pgm|pbm)$/i;

export interface MaskHints {
  /** A subfolder that is one of the project's classes has no masks. */
  classes?: string[];
  /** Where the images are, if on a disk. */
  folder?: string;
  /** The project's labels are masks, so pictures that are all flat are those, whatever they are called. */
  areExpected?: boolean;
}

/** The masks among a labeled set's `images`, as far as names tell. */
export function masksAmong(images: string[], { classes = [], folder: root }: MaskHints = {}): Set<string> {
  if (images.every((path) => liesAmongMasks(`${basename(root ?? '.')}/${path}`, classes)))
    return new Set(images);
  if (root !== undefined && isOfMasks(root, images)) return new Set(images);
  const children = group(
    [...foldersAround(images)].filter((folder) => folder !== '.'),
    (folder) => posix.dirname(folder),
  );
  const siblingsOf = (folder: string): string[] =>
    (children.get(posix.dirname(folder)) ?? []).flatMap((other) =>
      other === folder ? [] : posix.basename(other),
    );
  const suspects = new Set(
    [...children.values()].flat().filter((folder) => {
      const name = posix.basename(folder);
      return (
        MASK_FOLDER.test(name) &&
        !classes.includes(name) &&
        ![name, ...siblingsOf(folder)].some((one) => OF_FACES.test(one))
      );
    }),
  );
  const marked = images.filter((path) => MARK.test(stemOf(path)));
  if (suspects.size + marked.length === 0) return new Set();

  const suspectAround = (path: string): string | undefined =>
    foldersAbove(path).findLast((folder) => suspects.has(folder));
  const plain = group(
    images.filter((path) => !suspectAround(path)),
    stemOf,
  );
  function areMasks(folder: string, own: string[]): boolean {
    const siblings = siblingsOf(folder).filter((name) => !MASK_FOLDER.test(name));
    const areLossless = own.every((path) => LOSSLESS.test(path));
    const isBesideImages = siblings.some((name) => IMAGE_FOLDER.test(name));
    const partners = own.map((path) => plain.get(stemOf(path)) ?? plain.get(subjectOfMask(path)) ?? []);
    if (2 * partners.filter(({ length }) => length > 0).length <= own.length)
      return (
        areLossless &&
        isBesideImages &&
        siblings.every((name) => IMAGE_FOLDER.test(name)) &&
        !own.some((path) => PACKAGED.test(path))
      );
    // Class folders often number their images alike, so that each name is in all of them.
    const areNested = own.some((path) => posix.dirname(path) !== folder);
    return (
      isBesideImages ||
      siblings.length === 0 ||
      (areLossless && (areNested || partners.some(({ length }) => length === 1)))
    );
  }

  const inFolders = groups(images, suspectAround).flatMap(([folder, own]) =>
    folder !== undefined && areMasks(folder, own) ? own : [],
  );
  const stems = new Set(images.map(withoutExtension));
  const beside = marked.filter(
    (path) => stems.has(posix.join(posix.dirname(path), subjectOfMask(path))) && !isOfFaces(path),
  );
  return new Set([...inFolders, ...beside]);
}

/** As in `masks/a.png` and `masks/train/a.png`. Alone, that tells only if no other picture is there. */
export function liesAmongMasks(path: string, classes: string[] = []): boolean {
  const [parent = '', above = ''] = path.split('/').reverse().slice(1);
  const folder = /^(train|val|test)/i.test(parent) && !MASK_FOLDER.test(parent) ? above : parent;
  return (
    LOSSLESS.test(path) && MASK_FOLDER.test(folder) && !OF_FACES.test(folder) && !classes.includes(folder)
  );
}

/** The folder of masks itself has been given. Its subfolders may be any, as those of the images beside it are. */
function isOfMasks(folder: string, images: string[]): boolean {
  return (
    /^(masks|segmentation\w*)$/i.test(basename(folder)) &&
    images.every((path) => LOSSLESS.test(path) && !path.split('/').some((name) => OF_FACES.test(name))) &&
    ['images', 'JPEGImages'].some((name) => existsSync(join(folder, '..', name)))
  );
}

/** The name of the image that a mask is of, without its extension. */
export function subjectOfMask(path: string): string {
  return stemOf(path).replace(MARK, '');
}

function isOfFaces(path: string): boolean {
  return (
    !LOSSLESS.test(path) &&
    path
      .split('/')
      .slice(0, -1)
      .some((name) => /mask/i.test(name))
  );
}
