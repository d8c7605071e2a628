import { range, rollups } from 'd3-array';
import type { Work } from '../../common/control/work';
import type { Matrix } from '../../compute/matrix';
import { takeExamples, type Examples } from '../../learning/examples/examples';
import { leftOutMisses, type Misses } from '../../learning/heads/plausibility';
import { calibrate, crossValidate, fitFully, type Predictor } from '../../learning/heads/predictor';
import { decide, leftOutLeads, type Decisions } from '../../learning/heads/thresholds';
import { sketchDirections, type ImageFacts } from '../survey/image-scores';
import { groupsAt } from '../survey/linkage';
import { studyStructure } from '../survey/structure';

/** For each example, the same number for those that would tell on each other if only one were left out. */
export type Kinship = Record<'copies' | 'bursts', Int32Array>;

/** A model of the labels, and how it fares on them. */
export interface Study {
  predictor: Predictor;
  /** The examples without their near-copies. The rest is about those. */
  distinct: number[];
  bursts: Int32Array;
  /** What the model makes of each without its burst. */
  leftOut: Decisions;
  misses: Misses;
}

export async function studyLabels(examples: Examples, kinship: Kinship): Promise<Study> {
  const { distinct, bursts } = withoutCopies(examples.classes, kinship);
  const apart = takeExamples(examples, distinct);
  const { classifier, scores } = await crossValidate(apart, bursts);
  const leads = leftOutLeads(apart, scores, bursts);
  const calibrated = await calibrate(classifier, { scores, leads, classes: apart.classes });
  return {
    predictor:
      distinct.length === examples.classes.length
        ? calibrated
        : { ...calibrated, ...(await fitFully(examples)) },
    distinct,
    bursts,
    leftOut: await decide(leads),
    misses: await leftOutMisses(calibrated, apart, { groups: bursts, scores }),
  };
}

export function withoutCopies(
  classes: Int32Array,
  { copies, bursts }: Kinship,
): Pick<Study, 'distinct' | 'bursts'> {
  const distinct = rollups(
    range(classes.length),
    ([first]) => first,
    (row) => `${copies[row]} ${classes[row]}`,
  ).map(([, row]) => row);
  return { distinct, bursts: Int32Array.from(distinct, (row) => bursts[row]) };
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
