import { mean } from 'd3-array';
import { countBy } from '../common/collections/count-by';
import { directionsOf, takeRows, type Matrix } from '../compute/matrix';
import type { BatchProfile } from '../domain/batches/batch';
import { nearestAmong } from '../learning/geometry/directions';
import { gaussian } from '../selection/coverage/coverage';
import { scalesAmong } from '../selection/scales';

/** What is known of the rows that batches are made of. */
export interface ProfileInputs {
  coordinates: Matrix;
  groups: Int32Array;
  classes: string[];
  likelyClassesOf(row: number): string[];
  isFlagged(row: number): boolean;
  /** The labeled and the pending. */
  covered: number[];
  /** The images that coverage is measured on. */
  sample: number[];
}

export async function batchProfiler(
  inputs: ProfileInputs,
  seed: number,
): Promise<(batch: number[]) => Promise<BatchProfile>> {
  const { coordinates, groups, covered } = inputs;
  const sample = takeRows(coordinates, inputs.sample);
  const { centre, width } = await scalesAmong(sample, seed);
  const gapsTo = async (rows: number[]): Promise<Float32Array> =>
    (await nearestAmong(sample, centre, directionsOf(coordinates, centre, rows))).distances;
  const before = await gapsTo(covered);
  const coveredGroups = new Set(covered.map((row) => groups[row]));

  return async (batch) => {
    const shareOf = (count: number): number => count / (batch.length || 1);
    const newGroups = new Set(batch.map((row) => groups[row]).filter((group) => !coveredGroups.has(group)));
    const counts = countBy(
      batch.flatMap((row) => inputs.likelyClassesOf(row)),
      String,
    );
    const gaps = (await gapsTo(batch)).map((gap, place) => Math.min(gap, before[place]));
    return {
      images: batch.length,
      classes: inputs.classes.map((name) => ({ class: name, share: shareOf(counts.get(name) ?? 0) })),
      duplicates: shareOf(batch.length - newGroups.size),
      flagged: shareOf(batch.filter((row) => inputs.isFlagged(row)).length),
      coverage: mean(gaps, gaussian(width)) ?? 0,
    };
  };
}

export function meanProfile(profiles: BatchProfile[]): BatchProfile {
  const meanOf = (value: (profile: BatchProfile) => number): number => mean(profiles, value) ?? 0;
  return {
    images: meanOf(({ images }) => images),
    classes: profiles[0].classes.map((entry, k) => ({
      ...entry,
      share: meanOf(({ classes }) => classes[k].share),
    })),
    duplicates: meanOf(({ duplicates }) => duplicates),
    flagged: meanOf(({ flagged }) => flagged),
    coverage: meanOf(({ coverage }) => coverage),
  };
}
