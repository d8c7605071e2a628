import { sum } from 'd3-array';
import type { OwnPredictions } from '../strategy';

/** The user's own model knows best what it is unsure of. Where it says nothing, our doubts stay, on the same scale. */
export function withImportedDoubts(own: Float32Array, imported: OwnPredictions | undefined): Float32Array {
  if (!imported) return own;
  const given = imported.doubts.map((doubt) => doubt ** 2);
  const scale = sum(own, (doubt, item) => (Number.isNaN(given[item]) ? 0 : doubt)) / (sum(given) || 1);
  return own.map((doubt, item) => (Number.isNaN(given[item]) ? doubt : scale * given[item]));
}
