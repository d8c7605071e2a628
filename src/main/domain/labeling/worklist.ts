// What one person is given to label, in the window or in a package's page, and what they give back.
import { z } from 'zod';
import { Box } from '../labels/box';
import { Label } from '../labels/label';
import { ClassName, Id } from '../values/fields';
import { Timing } from './timing';

/** `source` is what the host makes the picture's address of: a hash, or a file of the package. */
const Pictured = z.object({ source: z.string(), width: z.int(), height: z.int() });

export const WorkImage = Pictured.extend({
  id: Id,
  /** What it has now. */
  label: Label.optional(),
  /** It was answered before, or skipped. */
  isDone: z.boolean().optional(),
});

/** As many as the eye takes in beside a picture. */
export const MOST_OTHERS = 24;

/** A label to confirm. An image without one is labeled singly. */
export const Guess = z.object({
  id: Id,
  label: Label,
  /** From 0 to 1. */
  sureness: z.number(),
  /** The classes that it is likeliest to have instead, from the first. */
  others: z.array(ClassName),
  /** In an order that has like beside like. */
  place: z.int(),
  /** Those of one burst have one number. */
  burst: z.int(),
});

/** A labeled image, or with a `crop`, one object of it. */
export const ClassExample = Pictured.extend({
  class: ClassName,
  crop: Box.optional(),
  /** All the classes that it shows. With these it can be planted among any other. */
  shows: z.array(ClassName).optional(),
});

/** With a price for each box, in whole units: what may be spent, and on what. */
export const Allowance = z.object({ total: z.number(), perImage: z.number(), perBox: z.number() });

export const Worklist = z.object({
  /** In the order of work. */
  images: z.array(WorkImage),
  guesses: z.array(Guess),
  examples: z.array(ClassExample),
  allowance: Allowance.optional(),
});

/** Null is "cannot tell". */
export const GivenAnswer = z.object({ id: Id, label: Label.nullable(), timing: Timing.optional() });

export type Pictured = z.infer<typeof Pictured>;
export type WorkImage = z.infer<typeof WorkImage>;
export type Guess = z.infer<typeof Guess>;
export type ClassExample = z.infer<typeof ClassExample>;
export type Allowance = z.infer<typeof Allowance>;
export type Worklist = z.infer<typeof Worklist>;
export type GivenAnswer = z.infer<typeof GivenAnswer>;
