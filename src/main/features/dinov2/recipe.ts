import type { Quality } from '../../domain/machine/model';

/** All that decides which numbers DINOv2 gives for an image. A project records it whole. */
export interface Recipe {
  side: number;
  quality: Quality;
  /** The layers, from 0, that each merge a quarter of the tokens away. */
  mergesAt: number[];
  /** It also groups each image's patches into regions. No tokens can then be merged. */
  regions?: true;
}

/** Merging in the early layers costs more accuracy than fewer pixels do. docs/benchmarks.md has the trade. */
export const RECIPES: Record<Quality, Recipe> = {
  fast: { quality: 'fast', side: 168, mergesAt: [5, 7, 9] },
  balanced: { quality: 'balanced', side: 196, mergesAt: [7, 9] },
  best: { quality: 'best', side: 224, mergesAt: [] },
};

/** Objects are small, so only the fast quality sees them with fewer pixels. */
export function withRegions({ quality }: Recipe): Recipe {
  return { ...RECIPES[quality === 'fast' ? 'fast' : 'best'], mergesAt: [], regions: true };
}
