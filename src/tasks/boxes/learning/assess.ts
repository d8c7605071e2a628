import type { Work } from '../../../main/common/control/work';
import { count } from '../../../main/common/messages/words';
import type { Assessment, LearningInputs, TestImage } from '../../learning';
import { classCoverage } from './class-coverage';
import { precisionScorer } from './detection-precision';

export async function assessBoxes(
  test: TestImage[],
  inputs: LearningInputs,
  work: Work,
): Promise<Assessment> {
  const coverages = await coverageByClass(inputs, work);
  if (!test.some(({ prediction }) => prediction?.objects)) return { basis: null, coverages, meaning: '' };
  const images = test.map(({ label, prediction }) => ({
    truth: label,
    found: { objects: prediction?.objects ?? [] },
    pixels: 1,
  }));
  const unseen = test.filter(({ prediction }) => !prediction).length;
  return {
    basis: 'test',
    coverages,
    averagePrecisions: precisionScorer(images)(images.map(() => 1)),
    meaning: `The average precisions are of your own predictions on the test sample of ${count(test.length, 'image')}, at an overlap of 0.5. They are too good if your detector was trained on it.${unseen > 0 ? ` It is taken to have found nothing in ${count(unseen, 'image')} that it says nothing of.` : ''}`,
  };
}

async function coverageByClass(
  { pool, labeled, objects }: LearningInputs,
  work: Work,
): Promise<Assessment['coverages']> {
  if (!objects?.boxes.some(({ length }) => length > 0) || pool.size === 0) return undefined;
  work.stage('Measuring coverage');
  const shares = await classCoverage(await objects.regions(), objects.boxes, labeled.classCount);
  return new Map(labeled.names?.map((name, place) => [name, shares[place]]));
}
