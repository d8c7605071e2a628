import { accuraciesOf, scoresByClass, type Grades } from '../../../analysis/results/scoring';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { count, someOf } from '../../../common/messages/words';
import type { Evaluation, Milestone } from '../../../domain/results/evaluation';
import { hasTwoClasses } from '../../../selection/labels';
import { countGivenAway } from '../../../store/bursts';
import type { Database } from '../../../store/database';
import { heldOutItems } from '../../../store/held-out';
import { countTestImages } from '../../../store/picks';
import { purchaseHistory } from '../purchases';
import { examOf } from './project-exam';
import { testImages, withModel } from './project-model';

export const aboutTest = (images: number): string =>
  `It is scored on a random test sample of ${count(images, 'image')}, which it never trains on.`;

const aboutLabels = (images: number): string =>
  `There is no test sample, so this is an estimate from ${count(images, 'label')}. Each is left out with its burst and its near-copies, and counts for as much of the pool as is like it. It cannot see a kind of image that no label is of, as a test sample would.`;

const aboutGroups = (groups: number): string =>
  ` They come from ${count(groups, 'held-out group')}, which no training label is from, and the interval counts groups.`;

export function evaluateModel(
  { project: folder }: { project: string },
  work: Work,
): Promise<Evaluation | null> {
  return withModel(folder, work, async (model) => {
    const { db, cache } = model.project;
    const { key, set } = examOf(model);
    const measure = await cache.rememberLatest('measure', key, async () => (await set()).measure);
    const history = purchaseHistory(db, model.items, measure);
    const advance = work.stage('Scoring the model', history.length);
    const milestones: Milestone[] = [];
    let grades: Grades = { scored: [], standIns: [] };
    // The last one has all the labels.
    for (const { rows, ...purchase } of history) {
      if (hasTwoClasses({ classes: Int32Array.from(rows, (row) => model.classes[row]) })) {
        grades = await cache.rememberLatest(`exam after ${purchase.batch}`, keyOf(key, rows), async () =>
          (await set()).grade(rows),
        );
        milestones.push({ ...purchase, labels: rows.length, ...accuraciesOf(grades) });
      }
      await advance();
    }

    const [test, heldOut] = [testImages(db), heldOutItems(db)];
    const groups = new Set(test.flatMap(({ id }) => heldOut.get(id) ?? [])).size;
    const scored = grades.scored.length;
    return {
      ...accuraciesOf(grades),
      measure,
      basis: test.length > 0 ? 'test' : 'cross-validation',
      meaning: (test.length > 0 ? aboutTest : aboutLabels)(scored) + (groups > 0 ? aboutGroups(groups) : ''),
      groups: groups || null,
      labels: model.items.length,
      scored,
      ...scoresByClass(grades),
      milestones,
      warnings: warningsAboutTest(db, test.length, grades),
    };
  });
}

function warningsAboutTest(db: Database, tested: number, { standIns }: Grades): string[] {
  const [lacking, givenAway] = [countTestImages(db) - tested, countGivenAway(db)];
  const untested = [...new Set(standIns.map(({ label }) => label))];
  return [
    lacking > 0 &&
      `The test sample lacks the labels or files of ${count(lacking, 'image')}. If those are the hard ones, the accuracy is too high.`,
    givenAway > 0 &&
      `An earlier labelpick drew ${count(givenAway, 'test image')} from bursts that the model trains on, which would flatter it. Those train too, and a new test sample will be of other bursts.`,
    untested.length > 0 &&
      `The test sample has no image of ${someOf(untested, 5)}. With classes equal, left-out labels stand in for each such class, and count as one image in the interval.`,
  ].filter((warning) => warning !== false);
}
