import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { rowOf, zeros } from '../../src/main/compute/matrix';
import { integerBelow, normals, seeded } from '../../src/main/compute/random';
import { writeNpy } from '../../src/main/formats/feature-files/npy';
import type { Examples } from '../../src/main/learning/examples/examples';

const FEWEST_CLUSTERS = 200;
const COPY_EVERY = 20;
const STORED_NORMALS = 2 ** 22;

/**
 * Made-up rows in the shape of a network's features: 200 clusters, or one for each class, with a falling spectrum.
 * One in 20 is a near-copy of an earlier one.
 */
export function madeFeatures(rows: number, seed: number, classCount = 10, columns = 384): Examples {
  const clusters = Math.max(FEWEST_CLUSTERS, classCount);
  const random = seeded(seed, 'made features');
  const spreads = Float32Array.from(range(columns), (column) => (column + 4) ** -0.5);
  const point = (name: string, place: number): Float32Array => normals(columns, 0.7, seeded(0, name, place));
  const centres = range(clusters).map((cluster) => {
    const home = point('class', cluster % classCount);
    return point('cluster', cluster).map((value, i) => value + home[i]);
  });
  // Adding two stretches of stored normals is many times quicker than drawing each.
  const stored = normals(STORED_NORMALS + columns, Math.SQRT1_2, random);

  const [features, classes] = [zeros(rows, columns), new Int32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const original = row % COPY_EVERY === COPY_EVERY - 1 ? integerBelow(row, random) : undefined;
    const [cluster, first, second] = [clusters, STORED_NORMALS, STORED_NORMALS].map((bound) =>
      integerBelow(bound, random),
    );
    const [values, centre, copied] = [
      rowOf(features, row),
      centres[cluster],
      original === undefined ? undefined : rowOf(features, original),
    ];
    for (let i = 0; i < columns; i++) {
      const offset = stored[first + i] + stored[second + i];
      values[i] = copied ? copied[i] + 0.02 * offset * spreads[i] : (centre[i] + offset) * spreads[i];
    }
    classes[row] = original === undefined ? cluster % classCount : classes[original];
  }
  return { features, targets: Array.from(classes, (label) => [label]), classCount };
}

export type MadeProject = Record<'labeled' | 'pool' | 'classCount', number> & { columns?: number };

/** Writes such rows and the labels of the first of them. Returns the flags that add them to a project. */
export async function writeMadeProject(
  folder: string,
  { labeled, pool, classCount, columns }: MadeProject,
): Promise<string[]> {
  const { features, targets } = madeFeatures(labeled + pool, 0, classCount, columns);
  const names = range(features.rows).map((row) => `camera-${row % 50}/${row}.jpg`);
  const labels = ['path,label', ...range(labeled).map((row) => `${names[row]},${targets[row][0]}`)].join(
    '\n',
  );
  const file = join(folder, 'features.npy');
  await writeNpy(file, names, features);
  const table = join(folder, 'labels.csv');
  writeFileSync(table, labels);
  return ['--features', file, ...(labeled > 0 ? ['--labels', table] : [])];
}
