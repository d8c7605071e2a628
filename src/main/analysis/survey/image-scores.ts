import { mean, median, quantile } from 'd3-array';
import { dot, rowOf, zeros, type Matrix } from '../../compute/matrix';
import { FINDING_KINDS, ILLEGIBLE_FAULTS, IMAGE_FAULTS, isFlagged } from '../../domain/items/findings';
import { FLAG } from '../../selection/strategy';

export type ImageFacts = Record<
  'width' | 'height' | 'shadows' | 'highlights' | 'contrast' | 'sharpness' | 'noise',
  number
> & { sketch: Uint8Array };

type ByFault<Value> = Record<(typeof IMAGE_FAULTS)[number], Value>;

/** Some cameras make no sharp edge. Blur is then what has less than this part of the sharpest twentieth's sharpness. */
const SOFT_POOL = { part: 0.55, sharpest: 0.95, fewestImages: 100 };
/** In grey levels. A sketch with no more range than this shows only rounding and grain. */
const FLAT = 2;

function isFlat({ sketch }: ImageFacts): boolean {
  return Math.max(...sketch) - Math.min(...sketch) <= FLAT;
}

/** Centred and of unit length, so that exposure does not count. A flat image's is zero. */
export function sketchDirections(images: ImageFacts[]): Matrix {
  const directions = zeros(images.length, images[0].sketch.length);
  images.forEach((image, row) => {
    if (isFlat(image)) return;
    const [values, level] = [rowOf(directions, row), mean(image.sketch) ?? 0];
    for (let i = 0; i < values.length; i++) values[i] = image.sketch[i] - level;
    const length = Math.sqrt(dot(values, values));
    for (let i = 0; i < values.length; i++) values[i] /= length;
  });
  return directions;
}

/** For each image, its `FLAG` at the usual thresholds. */
export function flagsOf(images: ImageFacts[]): Uint8Array {
  const scores = imageScores(images);
  const thresholds = faultThresholds(scores);
  return Uint8Array.from(images, (_, row) => {
    const isFlaggedAs = (name: keyof typeof scores): boolean =>
      isFlagged(name, scores[name][row], thresholds[name]);
    if (ILLEGIBLE_FAULTS.some(isFlaggedAs)) return FLAG.illegible;
    return IMAGE_FAULTS.some(isFlaggedAs) ? FLAG.unusual : FLAG.sound;
  });
}

/** The usual ones, for a pool with these scores. */
export function faultThresholds({ blurry = new Float32Array() }: { blurry?: Float32Array }): ByFault<number> {
  const usual = Object.fromEntries(IMAGE_FAULTS.map((name) => [name, FINDING_KINDS[name].usual]));
  const sharp = blurry.length < SOFT_POOL.fewestImages ? undefined : quantile(blurry, SOFT_POOL.sharpest);
  return {
    ...(usual as ByFault<number>),
    blurry: Math.min(usual.blurry, SOFT_POOL.part * (sharp ?? Infinity)),
  };
}

export function imageScores(images: ImageFacts[]): ByFault<Float32Array> {
  const column = (score: (image: ImageFacts) => number): Float32Array => Float32Array.from(images, score);
  // By the longer and the shorter side, so that a portrait among landscapes is not odd.
  const longer = ({ width, height }: ImageFacts): number => Math.max(width, height);
  const shorter = ({ width, height }: ImageFacts): number => Math.min(width, height);
  const oddities = [longer, shorter, (image: ImageFacts) => longer(image) / shorter(image)].map((measure) => {
    const usual = median(images, measure) ?? 1;
    return (image: ImageFacts) => Math.max(measure(image) / usual, usual / measure(image));
  });
  return {
    // A blank image has no edges to judge, and a flat one nothing that could be badly exposed.
    blurry: column(({ contrast, sharpness }) => (contrast < FINDING_KINDS.blank.usual ? NaN : sharpness)),
    dark: column((image) => (isFlat(image) ? NaN : image.highlights)),
    bright: column((image) => (isFlat(image) ? NaN : image.shadows)),
    blank: column(({ contrast }) => contrast),
    noisy: column(({ noise }) => noise),
    oddSize: column((image) => Math.max(...oddities.map((oddity) => oddity(image)))),
  };
}
