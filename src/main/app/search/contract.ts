import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';
import { Progress } from '../../domain/jobs';
import { InProject, wholeNumber, Id } from '../../domain/values/fields';

export const DEFAULT_HITS = 20;

export const SearchRequest = InProject.extend({
  words: z.string().trim().min(1, { error: 'Say in words what to look for.' }),
  /** How many images to give. */
  limit: wholeNumber('limit', 1).optional(),
  where: z.array(z.string()).optional(),
});

/** The best first. `score` is a cosine, which is an estimate until SigLIP has seen the image itself. */
export const Hits = z.array(z.object({ id: Id, score: z.number(), isExact: z.boolean() }));

export type SearchRequest = z.infer<typeof SearchRequest>;
export type Hits = z.infer<typeof Hits>;

export const searchContract = {
  /** A job whose progress also has the best images so far, whenever those change. */
  search: oc.input(SearchRequest).output(eventIterator(Progress.extend({ hits: Hits.optional() }), Hits)),
};
