import { mean } from 'd3-array';
import { countBy } from '../../../common/collections/count-by';
import type { Work } from '../../../common/control/work';
import { byName } from '../../../common/messages/words';
import { classesOf } from '../../../domain/labels/label';
import { NO_FIGURES, TOO_FEW_OBJECTS, type Evaluation } from '../../../domain/results/evaluation';
import { idsUnknownToPeople } from '../../../store/catalogue';
import { labeledSummaries } from '../../../store/labels';
import { predictionsOf } from '../../../store/predictions';
import type { Project } from '../../../store/project';
import { strategyInputs } from '../../draft/worker/strategy-inputs';
import { modelTermsOf, termsOfTask } from '../metric';
import { sampleOfItems } from './project-exam';
import { testImages } from './project-model';

const SAMPLE_SIZE = 1000;
const WITHOUT_DINOV2 =
  "labelpick's own model for these labels needs DINOv2's features. To score your own detector here, have a test sample labeled, and add its predictions.";

/** What can be said of boxes or masks without a model of our own. */
export async function summariseLabels(project: Project, work: Work): Promise<Evaluation> {
  const { db } = project;
  const [labels, test] = [labeledSummaries(db).map(({ label }) => label), testImages(db)];
  const predictions = predictionsOf(
    db,
    test.map(({ id }) => id),
  );
  const sample = sampleOfItems(db, idsUnknownToPeople(db), SAMPLE_SIZE);
  const inputs = await strategyInputs(project, sample, 0, work);
  const images = test.map(({ id, label }) => ({ label, prediction: predictions.get(id) }));
  const found = await inputs.learner.assess?.(images, inputs, work);
  const boxes = countBy(
    labels.flatMap(({ objects }) => objects),
    (object) => object.class,
  );
  const classes = [...countBy(labels.flatMap(classesOf), String)].map(([name, images]) => ({
    ...NO_FIGURES,
    name,
    images,
    boxes: boxes.get(name) ?? null,
    averagePrecision: found?.averagePrecisions?.get(name) ?? null,
    coverage: found?.coverages?.get(name) ?? null,
  }));
  return {
    metric: termsOfTask(db).metric,
    score: null,
    accuracy: null,
    low: null,
    high: null,
    basis: found?.basis ?? null,
    meaning: found?.meaning || (modelTermsOf(db) ? TOO_FEW_OBJECTS : WITHOUT_DINOV2),
    meanAveragePrecision: mean(classes, ({ averagePrecision }) => averagePrecision) ?? null,
    labels: labels.length,
    classes: classes.sort((a, b) => byName(a.name, b.name)),
    warnings: [],
  };
}
