import type { Metric } from '../main/analysis/results/metric';
import type { Work } from '../main/common/control/work';
import type { Item } from '../main/domain/items/item';
import type { Label } from '../main/domain/labels/label';
import type { Prediction } from '../main/domain/labels/prediction';
import type { BoxEstimate } from '../main/domain/prices/box-count';
import type { Evaluation } from '../main/domain/results/evaluation';
import type { Learner, Selection } from '../main/selection/strategy';
import type { Database } from '../main/store/database';

/** What can be learned from a task's labels. */
export interface TaskLearning {
  /** Only if its head gives whole labels. It then has a forecast, a rehearsal, audits, pre-labels and an exported model. */
  metric?: Metric;
  /** On demand, and only in a worker, since TensorFlow.js takes a second to start. */
  learner: () => Promise<TaskLearner>;
}

export type LearningInputs = Pick<Selection, 'pool' | 'labeled' | 'objects' | 'imported'>;

export interface TaskLearner extends Learner {
  /** For a price by the box: how many each item of the pool will get. */
  estimateBoxes?: (db: Database, items: Item[], inputs: LearningInputs, work: Work) => Promise<BoxEstimate[]>;
  /** What there is to say without a metric, by the test sample and a sample of the pool. */
  assess?: (test: TestImage[], inputs: LearningInputs, work: Work) => Promise<Assessment>;
}

/** With what the user's own model says of it. */
export interface TestImage {
  label: Label;
  prediction?: Prediction;
}

/** The figures are by class. */
export type Assessment = Pick<Evaluation, 'basis' | 'meaning'> &
  Partial<Record<'coverages' | 'averagePrecisions', Map<string, number | null>>>;
