import type { Matrix } from '../../compute/matrix';
import type { PixelShape } from '../../images/pixels';

export interface ModelSpec {
  /** An ONNX file, or with `dinov2Side`, DINOv2's weights. */
  file: string;
  dinov2Side?: number;
  /** For each channel, of values from 0 to 1. */
  mean: number[];
  deviation: number[];
}

export interface ModelAnswer {
  features: Matrix;
  /** Sides that the model leaves open are missing. */
  takes: Partial<PixelShape> & Pick<PixelShape, 'channels'>;
}
