// Which of a TIFF's images are pages. The others are thumbnails, levels of a pyramid, masks and further channels.
import { count } from '../../common/messages/words';
import type { Directory, TiffFile } from './directories';

export interface Pages {
  /** Of their directories. */
  starts: number[];
  /** The file begins with something else, such as a thumbnail. */
  isFirstLater: boolean;
  /** What the file holds that no page shows. */
  leftOut?: string;
}

const TAG = {
  kind: 254,
  oldKind: 255,
  width: 256,
  height: 257,
  photometric: 262,
  description: 270,
  tileWidth: 322,
};
const KIND = { reduced: 1, page: 2, mask: 4 };
const [OLD_REDUCED, MASK] = [2, 4];
/** A slide scanner's file is one picture, beside photographs of the slide's label. */
const SLIDE = /^Aperio|<PerkinElmer-QPI|PhilipsSoftware|DPUfsImport|leica-microsystems\.com\/scn/;
const HAMAMATSU_SLIDE = 65420;

export function pagesOf(tiff: TiffFile): Pages {
  const { starts: all, isWhole } = tiff.chain();
  const described = all.length > 0 && tiff.directoryAt(all[0]).get(TAG.description);
  const description = described ? tiff.read(described.start, described.count).toString('latin1') : '';
  const planes = all.length > 1 ? fullImages(tiff, all, SLIDE.test(description)) : all;
  const isFirstChannel = channelTest(description);
  const starts = planes.filter((_, place) => isFirstChannel(place));
  // ImageJ can write a stack with a directory for its first plane alone.
  const undescribed = Number(/^ImageJ=.*^images=(\d+)/ms.exec(description)?.[1] ?? 0) - all.length;
  const leftOut = [
    !isWhole && `The file is damaged or cut off after ${count(starts.length, 'page')}.`,
    isWhole &&
      undescribed > 0 &&
      `Its further ${count(undescribed, 'plane')} can be read only by ImageJ. Save them as an image sequence.`,
    starts.length < planes.length &&
      'It has several channels in planes of their own, and only the first is shown. Save it as RGB to show more.',
  ].find((reason) => reason !== false);
  return { starts, isFirstLater: starts[0] !== all[0], leftOut };
}

function fullImages(tiff: TiffFile, starts: number[], isSlide: boolean): number[] {
  const numberIn = (directory: Directory, tag: number): number =>
    tiff.numbersOf(directory.get(tag)).at(0) ?? 0;
  let last: { width: number; height: number; isTiled: boolean } | undefined;
  const full = starts.filter((start) => {
    const directory = tiff.directoryAt(start);
    const [kind, width, height] = [TAG.kind, TAG.width, TAG.height].map((tag) => numberIn(directory, tag));
    if (kind & (KIND.reduced | KIND.mask) || width * height === 0) return false;
    if (numberIn(directory, TAG.oldKind) === OLD_REDUCED || numberIn(directory, TAG.photometric) === MASK)
      return false;
    if (last && (isSlide || directory.has(HAMAMATSU_SLIDE))) return false;
    // Not every writer marks its levels. They are the tiled picture before them, smaller.
    if (last?.isTiled && !(kind & KIND.page) && width < last.width)
      if (Math.abs(height * last.width - width * last.height) <= last.width + last.height) return false;
    last = { width, height, isTiled: directory.has(TAG.tileWidth) };
    return true;
  });
  return full.length > 0 ? full : starts.slice(0, 1);
}

/** By a plane's place, whether it is a picture's first channel. OME, ImageJ and tifffile each say so in their own way. */
function channelTest(description: string): (place: number) => boolean {
  const sizeOf = (pattern: RegExp): number => Number(pattern.exec(description)?.[1] ?? 1);
  const omeOrder = /\bDimensionOrder="XY(\w+)"/.exec(description)?.[1];
  const [, shape = '', axes = ''] = /^\{"shape": \[([\d, ]+)\].*"axes": "(\w+?)YX/.exec(description) ?? [];
  // The axes, from the one that changes with every plane.
  let sizes: [axis: string, size: number][];
  if (omeOrder)
    sizes = omeOrder.split('').map((axis) => {
      const size = sizeOf(new RegExp(`\\bSize${axis}="(\\d+)"`));
      return [axis, axis === 'C' ? size / sizeOf(/\bSamplesPerPixel="(\d+)"/) : size];
    });
  else if (description.startsWith('ImageJ=')) sizes = [['C', sizeOf(/^channels=(\d+)/m)]];
  else
    sizes = axes
      .split('')
      .map((axis, place): [string, number] => [axis, Number(shape.split(',')[place])])
      .toReversed();

  const place = sizes.findIndex(([axis]) => axis === 'C');
  if (place < 0) return () => true;
  const stride = sizes.slice(0, place).reduce((product, [, size]) => product * size, 1);
  return (plane) => !(Math.floor(plane / stride) % sizes[place][1] >= 1);
}
