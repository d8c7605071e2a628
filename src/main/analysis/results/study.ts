import { range, rollups } from 'd3-array';
import type { Work } from '../../common/work';
import type { Matrix } from '../../compute/matrix';
import { takeExamples, type Examples } from '../../learning/examples';
import { fitFully, fitPredictor, leftOutClasses, type Predictor } from '../../learning/predictor';
import { sketchDirections, type ImageFacts } from '../image-scores';
import { groupsAt } from '../linkage';
import { studyStructure } from '../structure';

/** A model of the labels, and how it fares on them. */
export interface Study {
  predictor: Predictor;
  /** The examples without their near-copies, which would tell on one that is left out. */
  distinct: number[];
  /** For each of those, the class that it gets from the others. */
  leftOut: Int32Array;
}

/** `groups` has the same number for near-copies. */
export async function studyLabels(examples: Examples, groups: Int32Array): Promise<Study> {
  const distinct = rollups(
    range(groups.length),
    ([first]) => first,
    (row) => `${groups[row]} ${examples.classes[row]}`,
  ).map(([, row]) => row);
  const apart = takeExamples(examples, distinct);
  const calibrated = await fitPredictor(apart);
  return {
    predictor:
      distinct.length === groups.length ? calibrated : { ...calibrated, ...(await fitFully(examples)) },
    distinct,
    leftOut: await leftOutClasses(calibrated, apart),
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
