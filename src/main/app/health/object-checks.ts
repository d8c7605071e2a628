// What a model that had not seen them made of the labels' objects. That takes minutes, so it is made when it is asked
// for, and each image's part holds until its label changes.
import { max } from 'd3-array';
import type { Scores } from '../../domain/items/findings';
import { FAULT_KINDS, type ObjectFault } from '../../domain/labels/object-faults';
import { packedJson } from '../../store/label-values';
import { labeledSummaries } from '../../store/labels';
import type { Project } from '../../store/project';

export const OBJECT_CHECKS = 'object checks';

/** By item, with the label that was checked. */
export type ObjectChecks = Map<number, { label: string; faults: ObjectFault[] }>;

/** By item, of those whose labels are as they were. Undefined if there has been no check. */
export function currentFaults({ db, cache }: Project): Map<number, ObjectFault[]> | undefined {
  const checks = cache.latest<ObjectChecks>(OBJECT_CHECKS)?.value;
  return (
    checks &&
    new Map(
      labeledSummaries(db).flatMap(({ id, label }) => {
        const check = checks.get(id);
        return check?.label === packedJson(label) ? [[id, check.faults]] : [];
      }),
    )
  );
}

/** By row of a survey, the sureness of the surest fault of each kind. */
export function faultScores(faults: Map<number, ObjectFault[]>, rowOfId: Int32Array, rows: number): Scores {
  const scoresOf = (kind: ObjectFault['kind']): Float32Array => {
    const scores = new Float32Array(rows).fill(NaN);
    for (const [id, own] of faults)
      scores[rowOfId[id]] = max(own, (fault) => (fault.kind === kind ? fault.sureness : 0)) ?? 0;
    return scores;
  };
  return Object.fromEntries(FAULT_KINDS.map((kind) => [kind, scoresOf(kind)]));
}
