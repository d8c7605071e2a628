// What the user's own model says of the pool.
import { Label } from './label';
import { z } from 'zod';
import { Column, Id } from '../values/fields';
import type { LabeledObject } from './box';

export type ScoredObject = LabeledObject & { score: number };

export interface Prediction {
  /** The chance of each class, the likeliest first. A detector's are those of each class's best box. */
  scores: [name: string, chance: number][];
  /** Only a detector has them. */
  objects?: ScoredObject[];
  /** From 0 to 1, if the file gives it in place of the classes' chances. */
  doubt?: number;
}

/** A detector's box counts from this score on. */
export const LEAST_BOX_SCORE = 0.3;

/** What people's label of an item holds, and what a model has given it or the user's own would. */
export const Annotation = z.object({ id: Id, label: Label.nullable(), predicted: Label.nullable() });

export const PredictionSource = z.object({
  location: z.string(),
  readAs: z.string(),
  images: z.int(),
  warnings: z.array(z.string()),
});

/** What the `sources` come to together. Its `location` is that of the last. */
export const AllPredictions = PredictionSource.extend({
  sources: z.array(PredictionSource.omit({ warnings: true })),
});

export const PredictionColumns = z.object({
  /** Float32, by item id: how unsure the model is, from 0 to 1, or NaN. */
  doubts: Column,
  /** For each class, the ids of the items that the model gives it, as Int32. */
  classes: z.array(z.object({ name: z.string(), ids: Column })),
});

export type Annotation = z.infer<typeof Annotation>;
export type PredictionSource = z.infer<typeof PredictionSource>;
export type AllPredictions = z.infer<typeof AllPredictions>;
export type PredictionColumns = z.infer<typeof PredictionColumns>;

/** From 0 where the model is sure either way, to 1 at even odds. */
export function doubtAt(chance: number): number {
  return 1 - Math.abs(2 * chance - 1);
}
