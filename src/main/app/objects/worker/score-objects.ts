import { sort } from 'd3-array';
import { scoreImages } from '../../../analysis/results/object-scores';
import type { Work } from '../../../common/control/work';
import { byName, count, someOf } from '../../../common/messages/words';
import { coarsened } from '../../../domain/labels/coverings';
import type { Label } from '../../../domain/labels/label';
import {
  FEWEST_WITH_OBJECTS,
  NO_FIGURES,
  type Evaluation,
  type Milestone,
  type ObjectScore,
} from '../../../domain/results/evaluation';
import type { Estimate } from '../../../domain/results/forecast';
import { NOTHING } from '../../../formats/answers/answers';
import { heldOutItems } from '../../../store/held-out';
import type { Project } from '../../../store/project';
import { requireModelTerms } from '../../results/metric';
import { purchaseHistory } from '../../results/purchases';
import { aboutGroups, aboutTest, warningsAboutTest, type Extent } from '../../results/worker/evaluate-model';
import { summariseLabels } from '../../results/worker/summarise';
import { FOLDS, ObjectExam, type Tried } from './object-exam';
import { ObjectModel } from './object-model';

const WORST = { images: 12, side: 200 };

const aboutLabels = (images: number): string =>
  `There is no test sample, so this is an estimate from ${count(images, 'label')}, each left out with its burst. It runs low, since each of those models lacks one label in ${FOLDS}, and since chosen images are harder than most.`;

/** With too few labels for a model, it is what can be said without one. */
export async function scoreObjects(project: Project, { isBrief }: Extent, work: Work): Promise<Evaluation> {
  const [summary, model] = [await summariseLabels(project, work), await ObjectModel.of(project, work)];
  if (!model) return summary;
  const [{ db }, { head, items, task }, exam] = [project, model, new ObjectExam(model)];
  const tried = await exam.grade();
  const { estimate, classes } = scoreImages(head, tried);

  const history = purchaseHistory(db, items, 'accuracy');
  const milestones: Milestone[] = [];
  for (const [place, { rows, ...purchase }] of history.entries()) {
    const isWanted = !isBrief || place === 0 || place >= history.length - 2;
    if (!isWanted || rows.filter((row) => items[row].label.objects.length > 0).length < FEWEST_WITH_OBJECTS)
      continue;
    const then = rows.length < items.length && (await exam.grade(`batch ${purchase.batch}`, rows));
    milestones.push({
      ...purchase,
      labels: rows.length,
      ...asAccuracies(then ? scoreImages(head, then).estimate : estimate),
    });
  }

  const credits = tried.map(({ item, truth, found }) => {
    const given = task.predicted(found) ?? NOTHING;
    return { id: item.id, right: task.agreement(truth, given), truth, given };
  });
  const [heldOut, isTested] = [heldOutItems(db), exam.test.length > 0];
  const groups = new Set(exam.test.flatMap(({ id }) => heldOut.get(id) ?? [])).size;
  const listed = new Map(summary.classes.map((one) => [one.name, one]));
  const score: ObjectScore = {
    ...summary,
    ...asAccuracies(estimate),
    metric: requireModelTerms(db, 'A score').metric,
    measure: 'accuracy',
    score: estimate.accuracy,
    basis: isTested ? 'test' : 'cross-validation',
    meaning: [
      head.meaning,
      (isTested ? aboutTest : aboutLabels)(tried.length),
      groups > 0 && aboutGroups(groups),
      summary.basis && summary.meaning,
    ]
      .filter(Boolean)
      .join(' '),
    labels: items.length,
    scored: tried.length,
    groups: groups || null,
    classes: [...new Set([...listed.keys(), ...classes.keys()])].sort(byName).map((name) => {
      const { accuracy = null, low = null, high = null } = classes.get(name) ?? {};
      return { ...NO_FIGURES, name, images: 0, ...listed.get(name), score: accuracy, low, high };
    }),
    credits: credits.map(({ id, right }) => ({ id, right })),
    worst: sort(credits, ({ right }) => right)
      .slice(0, WORST.images)
      .map((one) => ({ ...one, truth: coarse(one.truth), given: coarse(one.given) })),
    milestones,
    warnings: [
      ...warningsAboutTest(db, exam.test.length),
      ...warningsAboutClasses(head.names, classes, tried),
    ],
  };
  return score;
}

/** Its classes count equally as it is. */
function asAccuracies(estimate: Estimate) {
  return { ...estimate, balanced: estimate.accuracy, balancedLow: estimate.low, balancedHigh: estimate.high };
}

function coarse({ tags, objects }: Label): Label {
  return { tags, objects: objects.map((object) => coarsened(object, WORST.side)) };
}

function warningsAboutClasses(names: string[], scored: Map<string, Estimate>, tried: Tried[]): string[] {
  const unscored = names.filter((name) => !scored.has(name));
  return unscored.length > 0
    ? [
        `None of the ${count(tried.length, 'image')} that it is scored on has ${someOf(unscored, 5)}, so the score says nothing of those.`,
      ]
    : [];
}
