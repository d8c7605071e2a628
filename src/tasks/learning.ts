import type { Metric } from '../main/analysis/results/metric';
import type { Work } from '../main/common/control/work';
import type { Item } from '../main/domain/items/item';
import type { LabeledObject } from '../main/domain/labels/box';
import type { Shape } from '../main/domain/labels/coverings';
import type { Label } from '../main/domain/labels/label';
import type { Prediction } from '../main/domain/labels/prediction';
import type { BoxEstimate } from '../main/domain/prices/box-count';
import type { Evaluation } from '../main/domain/results/evaluation';
import type { ObjectHead } from '../main/learning/patches/object-head';
import type { Learner, Selection } from '../main/selection/strategy';
import type { Database } from '../main/store/database';

/** What can be learned from a task's labels. Its own model gives either the classes of a whole image, or objects. */
export type TaskLearning = (
  | { metric: Metric; objects?: never }
  | { objects: ObjectLearning; metric?: never }
) & {
  /** On demand, and only in a worker, since TensorFlow.js takes a second to start. */
  learner: () => Promise<TaskLearner>;
};

export interface ObjectLearning {
  /** What its score is called. */
  metric: string;
  /** As much of a shape as there is to learn from. */
  learnedShape: (shape: Shape) => Shape;
  /** How many patches an image needs along a side, for the head to make this object out. */
  sideToSee: (object: LabeledObject) => number;
  /** On demand too. It gives the head for a project with these labels. */
  headFor: () => Promise<(labels: Label[]) => ObjectHead>;
}

export type LearningInputs = Pick<Selection, 'pool' | 'labeled' | 'objects' | 'imported'>;

export interface TaskLearner extends Learner {
  /** For a price by the box: how many each item of the pool will get. */
  estimateBoxes?: (db: Database, items: Item[], inputs: LearningInputs, work: Work) => Promise<BoxEstimate[]>;
  /** What there is to say without a model of our own, by the test sample and a sample of the pool. */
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
