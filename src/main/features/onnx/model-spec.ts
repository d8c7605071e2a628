import type { Precision } from '../../compute/graph-builder';
import type { PatchGrid } from '../../compute/patch-tokens';
import type { Pixels, PixelShape } from '../../images/pixels';
import type { Recipe } from '../dinov2/recipe';
import type { Extracted } from '../extractor';

export interface ModelSpec {
  /** An ONNX file, or with a `recipe` or a `grid`, DINOv2's weights. */
  file: string;
  recipe?: Recipe;
  /** An image's row is then all of its patches' tokens. */
  grid?: PatchGrid;
  /** For each channel, of values from 0 to 1. */
  mean: number[];
  deviation: number[];
}

/** `precision` is that of DINOv2's graph, by default the provider's fastest. */
export type ModelRequest = { spec: ModelSpec; provider: string; precision?: Precision; images: Pixels[] };

export interface ModelAnswer {
  features: Extracted;
  /** Sides that the model leaves open are missing. */
  takes: Partial<PixelShape> & Pick<PixelShape, 'channels'>;
}
