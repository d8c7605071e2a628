import { directionsOf, type Matrix } from '../../compute/matrix';
import { nearestAmong } from '../../learning/geometry/directions';
import { coveredFeatures } from '../labels';
import { scalesOf, type Scales } from '../scales';
import type { Selection } from '../strategy';

/** The pool, seen from a centre. */
export interface Space extends Pick<Scales, 'centre' | 'copyDistance'> {
  features: Matrix;
  /** From each item to the nearest that is covered already. */
  gaps: Float32Array;
}

export async function spaceOf(selection: Selection, given?: Scales): Promise<Space & Scales> {
  const { pool, work } = selection;
  const [features, scales] = [await pool.features(), given ?? (await scalesOf(selection))];
  const covered = directionsOf(await coveredFeatures(selection), scales.centre);
  const advance = work.stage('Comparing with the labels', pool.size);
  const { distances: gaps } = await nearestAmong(features, scales.centre, covered, { advance });
  return { ...scales, features, gaps };
}
