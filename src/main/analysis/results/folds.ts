import { max, range, rollups } from 'd3-array';
import type { Work } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import type { Targets } from '../../learning/examples/examples';
import type { Folds } from '../../learning/heads/head';
import { sketchDirections, type ImageFacts } from '../survey/image-scores';
import { groupsAt } from '../survey/linkage';
import { studyStructure } from '../survey/structure';

/** Near-copies with the same label count once, and a burst is left out whole. Both are a number for each example. */
export function foldsOf(
  targets: Targets,
  { copies, bursts }: Record<'copies' | 'bursts', Int32Array>,
): Folds {
  const rows = rollups(
    range(targets.length),
    ([first]) => first,
    (row) => `${copies[row]} ${targets[row].join()}`,
  ).map(([, row]) => row);
  return { rows, groups: Int32Array.from(rows, (row) => bursts[row]) };
}

/** Those of some of the examples, by their places among these. One whose near-copy stood for it is checked alone. */
export function foldsAmong({ rows, groups }: Folds, some: number[]): Folds {
  const groupOf = new Map(rows.map((row, place) => [row, groups[place]]));
  const unused = (max(groups) ?? 0) + 1;
  return {
    rows: range(some.length),
    groups: Int32Array.from(some, (row) => groupOf.get(row) ?? unused + row),
  };
}

/** The same number for near-copies, by the survey's rule but among these rows alone. */
export async function nearCopyGroups(
  features: Matrix,
  facts: ImageFacts[] | undefined,
  threshold: number | undefined,
  work: Work,
): Promise<Int32Array> {
  const { linkage, usual } = await studyStructure(features, facts && sketchDirections(facts), 0, work);
  return groupsAt(linkage, threshold ?? usual.nearDuplicates);
}
