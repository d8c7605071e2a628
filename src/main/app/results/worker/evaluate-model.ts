import { mean, sort } from 'd3-array';
import type { ExamGrades } from '../../../analysis/results/exam';
import {
  accuraciesOf,
  baselineOf,
  confusionOf,
  scoresByClass,
  type Grades,
} from '../../../analysis/results/scoring';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { count, someOf } from '../../../common/messages/words';
import {
  figureBy,
  NO_FIGURES,
  type Evaluation,
  type Milestone,
  type ModelScore,
} from '../../../domain/results/evaluation';
import { hasTwoClasses } from '../../../selection/labels';
import { countGivenAway } from '../../../store/bursts';
import type { Database } from '../../../store/database';
import { heldOutItems } from '../../../store/held-out';
import { countTestImages } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { purchaseHistory } from '../purchases';
import { examOf } from './project-exam';
import { modelOf, testImages, type ProjectModel } from './project-model';

export const aboutTest = (images: number): string =>
  `It is scored on a random test sample of ${count(images, 'image')}, which it never trains on.`;

const aboutLabels = (images: number): string =>
  `There is no test sample, so this is an estimate from ${count(images, 'label')}. Each is left out with its burst and its near-copies, and counts for as much of the pool as is like it. It cannot see a kind of image that no label is of, as a test sample would.`;

export const aboutGroups = (groups: number): string =>
  `They come from ${count(groups, 'held-out group')}, which no training label is from, and the interval counts groups.`;

/** Each past batch takes a model of its own. A brief history has the start, the last two, and those that are cached. */
export interface Extent {
  isBrief?: boolean;
}

/** Null if there are too few labels for the task's model. */
export async function evaluate(project: Project, request: Extent, work: Work): Promise<Evaluation | null> {
  const model = await modelOf(project, work);
  return model && scoreModel(model, request, work);
}

async function scoreModel(model: ProjectModel, { isBrief }: Extent, work: Work): Promise<ModelScore> {
  const [{ db, cache }, { metric, items, examples }] = [model.project, model];
  const { key, set } = examOf(model);
  const measure = await cache.rememberLatest('measure', key, async () => (await set()).measure);
  const history = purchaseHistory(db, items, measure);
  const advance = work.stage('Scoring the model', history.length);
  const milestones: Milestone[] = [];
  let grades: ExamGrades = { scored: [], standIns: [], untried: [] };
  // The last one has all the labels.
  for (const [place, { rows, ...purchase }] of history.entries()) {
    const [name, own] = [`exam after ${purchase.batch}`, keyOf(key, rows)];
    const isWanted = !isBrief || place === 0 || place >= history.length - 2 || cache.latestKey(name) === own;
    if (isWanted && hasTwoClasses(rows.map((row) => examples.targets[row]))) {
      grades = await cache.rememberLatest(name, own, async () => (await set()).grade(rows));
      milestones.push({ ...purchase, labels: rows.length, ...accuraciesOf(grades, metric) });
    }
    await advance();
  }

  const [test, heldOut] = [testImages(db), heldOutItems(db)];
  const groups = new Set(test.flatMap(({ id }) => heldOut.get(id) ?? [])).size;
  const { scored, averagePrecisions } = grades;
  const classes = scoresByClass(grades).map((one) => ({
    ...NO_FIGURES,
    ...one,
    averagePrecision: averagePrecisions?.get(one.name) ?? null,
  }));
  const about = (test.length > 0 ? aboutTest : aboutLabels)(scored.length);
  const accuracies = accuraciesOf(grades, metric);
  return {
    ...accuracies,
    metric: metric.words.name,
    unit: metric.words.unit,
    measure,
    score: figureBy(measure, accuracies).accuracy,
    basis: test.length > 0 ? 'test' : 'cross-validation',
    meaning: [metric.meaning, about, groups > 0 && aboutGroups(groups)].filter(Boolean).join(' '),
    groups: groups || null,
    labels: items.length,
    scored: scored.length,
    meanAveragePrecision: mean(averagePrecisions?.values() ?? []) ?? null,
    classes,
    weakest: sort(
      classes,
      ({ recall }) => recall,
      ({ high }) => high,
    )[0],
    majority: baselineOf(grades, metric),
    confusion: confusionOf(scored),
    credits: scored.map(({ id, right }) => ({ id, right })),
    milestones,
    warnings: warningsAboutTest(db, test.length, grades.standIns),
  };
}

export function warningsAboutTest(db: Database, tested: number, standIns: Grades['standIns'] = []): string[] {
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
