import { sort } from 'd3-array';
import type { Hits } from './contract';

/** How many of the best estimates SigLIP looks at itself. */
export function shortlistLength(limit: number): number {
  return Math.max(200, 2 * limit);
}

/** The images that a search has to choose among, and its words as SigLIP has them. */
export interface Shortlist {
  direction: Float32Array;
  hits: Hits;
}

/** Pairs of an item and its exact score. */
export type ExactScores = [id: number, score: number][];

/** The best first. */
export function withScores(hits: Hits, scores: ExactScores): Hits {
  const exact = new Map(scores);
  const known = hits.map((hit) => ({
    id: hit.id,
    score: exact.get(hit.id) ?? hit.score,
    isExact: hit.isExact || exact.has(hit.id),
  }));
  return sort(known, ({ score }) => -score);
}
