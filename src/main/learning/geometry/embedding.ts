import type { Advance } from '../../common/control/work';
import { dot, perRow, rowOf, squaredDistance, type Matrix } from '../../compute/matrix';
import { coordinatesOf, type PrincipalComponents } from './principal-components';

/** Items in brief. */
export interface Embedding {
  coordinates: Matrix;
  /** The squared norm outside the first `MAIN_COMPONENTS` coordinates. Noise lies mostly there. */
  residuals: Float32Array;
}

export const MAIN_COMPONENTS = 32;
/** Less than this is rounding. */
const LEAST_RESIDUAL = 1e-4;

export async function embed(
  components: PrincipalComponents,
  features: Matrix,
  advance?: Advance,
): Promise<Embedding> {
  const coordinates = await coordinatesOf(components, features, advance);
  const residuals = perRow(features, (values, row) => {
    const main = rowOf(coordinates, row).subarray(0, MAIN_COMPONENTS);
    return Math.max(
      LEAST_RESIDUAL,
      squaredDistance(values, components.mean) / components.scale ** 2 - dot(main, main),
    );
  });
  return { coordinates, residuals };
}
