import { z } from 'zod';
import { Id } from '../values/fields';
import { FindingName } from './health';

export const Scope = z.enum([
  'pool',
  'batch',
  'selected',
  'ranked',
  'choosable',
  'kept',
  'excluded',
  'withheld',
  'labeled',
  'modelLabeled',
  'pending',
  'all',
]);

/** An item passes if it meets every part that is given. */
export const Filter = z.object({
  scope: Scope,
  /** With its subfolders. */
  folder: z.string().optional(),
  /** Its label, or else its likeliest class. */
  class: z.string().optional(),
  /** `none` is for those with no fault. */
  flag: z.union([FindingName, z.literal('none')]).optional(),
  rankUpTo: z.int().optional(),
  /** The class that the user's own model gives it, and how unsure that is at least, from 0 to 1. */
  predicted: z.string().optional(),
  leastDoubt: z.number().optional(),
  /** Conditions on attributes. */
  where: z.array(z.string()).optional(),
  /** A list made elsewhere, such as the images like another. */
  only: z.object({ title: z.string(), ids: z.array(Id) }).optional(),
});

export type Filter = z.infer<typeof Filter>;
export type Scope = z.infer<typeof Scope>;
