// What can be wrong with a pool. Each finding is a score for each image, and a threshold that the user may move.
import { z } from 'zod';

export const FindingKind = z.object({
  title: z.string(),
  meaning: z.string(),
  /** What its scores measure. */
  measure: z.string(),
  /** Which items it is about. */
  among: z.enum(['pool', 'labeled', 'all']),
  flagsBelow: z.boolean(),
  /** The usual threshold. Without one, it follows from the pool. */
  usual: z.number().optional(),
});
export type FindingKind = z.infer<typeof FindingKind>;

const IN_POOL = { among: 'pool', flagsBelow: false } as const;
const LOW_IN_POOL = { among: 'pool', flagsBelow: true } as const;

const OF_OBJECTS = {
  among: 'labeled',
  flagsBelow: false,
  measure: "The model's sureness",
  usual: 0.5,
} as const;

/** docs/method.md says how each score is made. */
export const FINDING_KINDS = {
  exactDuplicates: {
    ...IN_POOL,
    title: 'Exact duplicates',
    meaning: 'Files with the same bytes. All but one of each rank last.',
    measure: 'Identical files',
    usual: 1,
  },
  nearDuplicates: {
    among: 'all',
    flagsBelow: true,
    title: 'Near duplicates',
    meaning: 'Images that are almost the same, such as frames of a burst. A second label teaches little.',
    measure: 'Distance to the most similar image',
  },
  blurry: {
    ...LOW_IN_POOL,
    title: 'Blurry',
    meaning: 'No part of the image is sharp.',
    measure: 'Sharpness',
    usual: 0.9,
  },
  dark: {
    ...LOW_IN_POOL,
    title: 'Dark',
    meaning: 'Even the brightest parts are dark. If your model must work at night, these are not junk.',
    measure: 'Level of the highlights',
    usual: 0.3,
  },
  bright: {
    ...IN_POOL,
    title: 'Bright',
    meaning: 'Even the darkest parts are washed out.',
    measure: 'Level of the shadows',
    usual: 0.7,
  },
  blank: {
    ...LOW_IN_POOL,
    title: 'Blank',
    meaning: 'The image is nearly one colour.',
    measure: 'Contrast',
    usual: 0.04,
  },
  noisy: {
    ...IN_POOL,
    title: 'Noisy',
    meaning: 'Grain covers most of the image. A fine pattern can look the same.',
    measure: 'Noise',
    usual: 0.05,
  },
  oddSize: {
    ...IN_POOL,
    title: 'Odd size',
    meaning: 'A side, or the shape, is far from what is usual in this pool.',
    measure: 'Times larger or smaller than usual',
    usual: 3,
  },
  outliers: {
    ...IN_POOL,
    title: 'Outliers',
    meaning: 'Images like no others. They may be rare cases, or may not belong here.',
    measure: 'Distance to the nearest images',
  },
  suspectLabels: {
    among: 'labeled',
    flagsBelow: false,
    title: 'Suspect labels',
    meaning: 'The other labels point to another class. Strategies take every label to be right.',
    measure: 'Odds of another class against the label, in powers of ten',
    usual: 1.5,
  },
  unfamiliar: {
    ...IN_POOL,
    title: 'Far from every label',
    meaning: 'Clusters that the labels do not explain. They may be a class that the labels lack, or junk.',
    measure: 'Chance of being of a new class',
    usual: 0.5,
  },
  missingObjects: {
    ...OF_OBJECTS,
    title: 'Missing objects',
    meaning: 'A model of the other labels is sure of an object that the label lacks.',
  },
  wrongClasses: {
    ...OF_OBJECTS,
    title: 'Objects of the wrong class',
    meaning: 'A model of the other labels finds another class in the same place.',
  },
  looseObjects: {
    ...OF_OBJECTS,
    title: 'Loose boxes or masks',
    meaning: 'A model of the other labels finds the object, and draws it well apart from the label.',
  },
} satisfies Record<string, FindingKind>;

export type FindingName = keyof typeof FINDING_KINDS;
/** In the order of their bits in `flags`. */
export const FINDINGS = Object.keys(FINDING_KINDS) as FindingName[];
export const FindingName = z.enum(FINDINGS);

export type Scores = Partial<Record<FindingName, Float32Array>>;

/** The faults of an image itself. */
export const IMAGE_FAULTS = ['blurry', 'dark', 'bright', 'blank', 'noisy', 'oddSize'] as const;

/** Those that leave little to label. The others may be just what a model has to work on. */
export const ILLEGIBLE_FAULTS = ['blurry', 'blank', 'noisy'] as const;

/** NaN, where a score does not apply, is never flagged. */
export function isFlagged(name: FindingName, score: number, threshold: number): boolean {
  return FINDING_KINDS[name].flagsBelow ? score < threshold : score > threshold;
}
