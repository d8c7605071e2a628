import { DINOV2, DINOV2_BASE, type PublishedFile, type Quality } from '../../domain/machine/model';

/** All that decides which numbers DINOv2 gives for an image. A project records it whole. */
export interface Recipe {
  /** By default it is the small model. */
  size?: 'base';
  side: number;
  quality: Quality;
  /** The layers, from 0, that each merge a quarter of the tokens away. */
  mergesAt: number[];
  /** It also groups each image's patches into regions. No tokens can then be merged. */
  regions?: true;
  /** Its rows end with a summary of the middle layers. Those of release 2 do not. */
  middleLayers?: true;
}

/** Merging in the early layers costs more accuracy than fewer pixels do. docs/benchmarks.md has the trade. */
export const RECIPES: Record<Quality, Recipe> = {
  fast: { quality: 'fast', side: 168, mergesAt: [5, 7, 9], middleLayers: true },
  balanced: { quality: 'balanced', side: 196, mergesAt: [7, 9], middleLayers: true },
  best: { quality: 'best', side: 224, mergesAt: [], middleLayers: true },
};

export function publishedAs({ size }: Pick<Recipe, 'size'>): PublishedFile {
  return size ? DINOV2_BASE : DINOV2;
}

/** Objects are small, so only the fast quality sees them with fewer pixels. It is always the small model. */
export function withRegions({ quality }: Recipe): Recipe {
  const own = RECIPES[quality === 'fast' ? 'fast' : 'best'];
  return { quality: own.quality, side: own.side, mergesAt: [], regions: true };
}
