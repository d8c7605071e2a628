import type { Matrix } from '../../compute/matrix';
import type { Pixels, PixelShape } from '../../images/pixels';

export interface ModelSpec {
  /** An ONNX file, or with `dinov2Side`, DINOv2's weights. */
  file: string;
  dinov2Side?: number;
  /** For each channel, of values from 0 to 1. */
  mean: number[];
  deviation: number[];
}

/** Each request names its model, which the process loads once. With no images, it asks what the model takes. */
export interface ToModel {
  spec: ModelSpec;
  provider: string;
  images: Pixels[];
}

export interface ModelAnswer {
  features: Matrix;
  /** Sides that the model leaves open are missing. */
  takes: Partial<PixelShape> & Pick<PixelShape, 'channels'>;
}

export type FromModel = ModelAnswer | { problem: string };
