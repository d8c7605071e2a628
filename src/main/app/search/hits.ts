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

/** With exact hits in the place of their estimates. The best first. */
export function withExact(hits: Hits, exact: Hits): Hits {
  const byId = new Map(exact.map((hit) => [hit.id, hit]));
  return hits.map((hit) => byId.get(hit.id) ?? hit).sort((a, b) => b.score - a.score);
}
