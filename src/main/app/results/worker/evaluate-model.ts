import { range } from 'd3-array';
import { accuracyOf, scoresByClass, type Graded } from '../../../analysis/results/scoring';
import { keyOf } from '../../../common/digest';
import { count } from '../../../common/words';
import type { Work } from '../../../common/work';
import type { Evaluation, Milestone } from '../../../domain/evaluation';
import { takeExamples } from '../../../learning/examples';
import { likeliestClasses } from '../../../learning/kernel-classifier';
import { fitFully, leftOutClasses } from '../../../learning/predictor';
import { hasTwoClasses } from '../../../selection/labels';
import type { Database } from '../../../store/database';
import { heldOutItems } from '../../../store/held-out';
import type { LabeledItem } from '../../../store/labels';
import { countTestImages } from '../../../store/picks';
import { purchaseHistory } from '../purchases';
import { testImages, withModel, type ProjectModel } from './project-model';

export const MEANINGS = {
  test: (images: string) => `It is scored on a random test sample of ${images}, which it never trains on.`,
  'cross-validation': (images: string) =>
    `There is no test sample, so this is cross-validation on ${images}, with near-copies left out together. It describes the labels and not the pool: selected images are harder than most.`,
};

const aboutGroups = (groups: number): string =>
  ` They come from ${count(groups, 'held-out group')}, which no training label is from, and the interval counts groups.`;

/** The images to score on, and how to get their classes from a model of some of the labels. */
interface Exam {
  basis: Evaluation['basis'];
  items: LabeledItem[];
  sitWith(rows: number[]): Promise<Int32Array>;
}

export function evaluateModel(
  { project: folder }: { project: string },
  work: Work,
): Promise<Evaluation | null> {
  return withModel(folder, work, async (model) => {
    const { project, items, names } = model;
    const test = testImages(project.db);
    const exam = test.length > 0 ? await examOnTest(model, test) : examOnLabels(model);
    const heldOut = heldOutItems(project.db);
    const history = purchaseHistory(project.db, items);
    const advance = work.stage('Scoring the model', history.length);
    const milestones: Milestone[] = [];
    let scored: Graded[] = [];
    // The last one has all the labels.
    for (const { rows, ...purchase } of history) {
      if (hasTwoClasses({ classes: Int32Array.from(rows, (row) => model.classes[row]) })) {
        const key = keyOf(
          model.key,
          rows,
          test.map(({ hash }) => hash),
        );
        const classes = await project.cache.rememberLatest(`exam after ${purchase.batch}`, key, () =>
          exam.sitWith(rows),
        );
        scored = exam.items.map(({ id, label }, place) => ({
          id,
          label,
          predicted: names[classes[place]],
          group: heldOut.get(id),
        }));
        milestones.push({ ...purchase, labels: rows.length, ...accuracyOf(scored) });
      }
      await advance();
    }
    const groups = new Set(scored.flatMap(({ group }) => group ?? [])).size;
    return {
      ...accuracyOf(scored),
      basis: exam.basis,
      meaning: MEANINGS[exam.basis](count(scored.length, 'image')) + (groups > 0 ? aboutGroups(groups) : ''),
      groups: groups || null,
      labels: items.length,
      scored: scored.length,
      ...scoresByClass(scored, names),
      milestones,
      warnings: warningsAboutTest(project.db, test),
    };
  });
}

async function examOnTest(
  { examples, study, featuresOf }: ProjectModel,
  items: LabeledItem[],
): Promise<Exam> {
  const features = await featuresOf(items);
  return {
    basis: 'test',
    items,
    async sitWith(rows) {
      const isAll = rows.length === examples.classes.length;
      return likeliestClasses(
        isAll ? study.predictor : await fitFully(takeExamples(examples, rows)),
        features,
      );
    },
  };
}

/** Each label is left out in turn if the model has it, so that every milestone is scored on the same images. */
function examOnLabels({ examples, items, study: { distinct, leftOut } }: ProjectModel): Exam {
  return {
    basis: 'cross-validation',
    items: distinct.map((row) => items[row]),
    async sitWith(rows) {
      const known = new Set(rows);
      const places = range(distinct.length).filter((place) => known.has(distinct[place]));
      if (places.length === distinct.length) return leftOut;
      if (places.length === 0) return new Int32Array(distinct.length);
      const all = takeExamples(examples, distinct);
      const own = takeExamples(all, places);
      const classifier = await fitFully(own);
      const classes = await likeliestClasses(classifier, all.features);
      (await leftOutClasses(classifier, own)).forEach((label, turn) => (classes[places[turn]] = label));
      return classes;
    },
  };
}

function warningsAboutTest(db: Database, scored: LabeledItem[]): string[] {
  const lacking = countTestImages(db) - scored.length;
  if (lacking === 0) return [];
  return [
    `The test sample lacks the labels or files of ${count(lacking, 'image')}. If those are the hard ones, the accuracy is too high.`,
  ];
}
