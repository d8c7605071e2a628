import { classesOf } from '../../../domain/labels/label';
import { mean } from 'd3-array';
import { taskOf } from '../../../../tasks';
import { averagePrecision } from '../../../analysis/results/average-precision';
import { classCoverage } from '../../../analysis/results/class-coverage';
import { detectionPrecisions } from '../../../analysis/results/detection-precision';
import { countBy } from '../../../common/collections/count-by';
import type { Work } from '../../../common/control/work';
import { count, byName } from '../../../common/messages/words';
import { startBackend } from '../../../compute/backend';
import { perRow } from '../../../compute/matrix';
import type { Summary } from '../../../domain/results/evaluation';
import { idsUnknownToPeople } from '../../../store/catalogue';
import { labeledItems } from '../../../store/labels';
import { predictionsOf } from '../../../store/predictions';
import { Project } from '../../../store/project';
import { strategyInputs } from '../../draft/worker/strategy-inputs';
import { aboutTest } from './evaluate-model';
import { sampleOfItems } from './project-exam';
import { testImages } from './project-model';
import { tagModelOf } from './tag-model';

type ByClass = Map<string, number | null>;
type Scored = Pick<Summary, 'basis' | 'meaning'> & { precisions?: ByClass; coverages?: ByClass };

const SAMPLE_SIZE = 1000;

/** Null where each image has one class, which has an accuracy instead. */
export function summarise({ project: folder }: { project: string }, work: Work): Promise<Summary | null> {
  return Project.with(folder, async (project) => {
    const task = taskOf(project.db);
    if (task.isSingle) return null;
    const contents = labeledItems(project.db).map(({ label }) => label);
    const { precisions, coverages, ...basis } = await (task.hasBoxes ? scoreBoxes : scoreTags)(project, work);
    const boxes = countBy(
      contents.flatMap((one) => one.objects),
      (box) => box.class,
    );
    const classes = [...countBy(contents.flatMap(classesOf), String)].map(([name, images]) => ({
      name,
      images,
      boxes: boxes.get(name) ?? null,
      averagePrecision: precisions?.get(name) ?? null,
      coverage: coverages?.get(name) ?? null,
    }));
    return {
      ...basis,
      meanAveragePrecision: mean(classes, ({ averagePrecision }) => averagePrecision) ?? null,
      labels: contents.length,
      classes: classes.sort((a, b) => byName(a.name, b.name)),
    };
  });
}

async function scoreTags(project: Project, work: Work): Promise<Scored> {
  const model = await tagModelOf(project, work);
  if (!model) return { basis: null, meaning: 'There are too few labels to train a model on.' };
  const test = testImages(project.db);
  const { items, scores } =
    test.length > 0
      ? { items: test, scores: await model.scoresOf(test) }
      : await model
          .leftOut()
          .then(({ rows, scores }) => ({ items: rows.map((row) => model.items[row]), scores }));

  const truths = items.map(({ label }) => classesOf(label));
  const precisionOf = (name: string): number | null => {
    const place = model.names.indexOf(name);
    return averagePrecision(
      perRow(scores, (row) => row[place] ?? 0),
      (row) => truths[row].includes(name),
    );
  };
  const basis = test.length > 0 ? 'test' : 'cross-validation';
  return {
    basis,
    meaning:
      basis === 'test'
        ? aboutTest(items.length)
        : `There is no test sample, so this is cross-validation on ${count(items.length, 'image')}, with bursts and near-copies left out together. It describes the labels and not the pool: selected images are harder than most.`,
    precisions: new Map([...new Set(truths.flat())].map((name) => [name, precisionOf(name)])),
  };
}

async function scoreBoxes(project: Project, work: Work): Promise<Scored> {
  const { db } = project;
  const test = testImages(db);
  const coverages = await coverageByClass(project, work);
  const predictions = predictionsOf(
    db,
    test.map(({ id }) => id),
  );
  if (![...predictions.values()].some(({ objects }) => objects))
    return {
      basis: null,
      coverages,
      meaning:
        "labelpick trains no detector, so it cannot know how good yours is. To score it here, have a test sample labeled, and add your detector's predictions.",
    };

  const images = test.map(({ id, label }) => ({
    truth: label.objects,
    found: predictions.get(id)?.objects ?? [],
  }));
  const unseen = test.length - predictions.size;
  return {
    basis: 'test',
    coverages,
    precisions: detectionPrecisions(images),
    meaning: `These are your own predictions on the test sample of ${count(test.length, 'image')}, at an overlap of 0.5. They are too good if your detector was trained on it.${unseen > 0 ? ` It is taken to have found nothing in ${count(unseen, 'image')} that it says nothing of.` : ''}`,
  };
}

async function coverageByClass(project: Project, work: Work): Promise<ByClass | undefined> {
  const sample = sampleOfItems(project.db, idsUnknownToPeople(project.db), SAMPLE_SIZE);
  const { name: backend } = await startBackend();
  const { objects, labeled } = strategyInputs(project, sample, { seed: 0, backend }, work);
  if (!objects?.boxes.some(({ length }) => length > 0) || sample.length === 0) return undefined;
  work.stage('Measuring coverage');
  const shares = await classCoverage(await objects.regions(), objects.boxes, labeled.classCount);
  return new Map(labeled.names?.map((name, place) => [name, shares[place]]));
}
