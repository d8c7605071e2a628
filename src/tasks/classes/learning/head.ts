// A softmax over a kernel classifier's scores.
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { countBy } from '../../../main/common/collections/count-by';
import { once } from '../../../main/common/control/once';
import { perRow, takeRows, type Matrix } from '../../../main/compute/matrix';
import { mapTiles } from '../../../main/compute/tensors';
import type { Examples } from '../../../main/learning/examples/examples';
import { bestSharpness } from '../../../main/learning/heads/calibration';
import type { FitSettings, Head, Predictions } from '../../../main/learning/heads/head';
import { mapScores } from '../../../main/learning/heads/kernel-classifier';
import { addScores, fitKernelModel } from '../../../main/learning/heads/kernel-model';
import { guesserOf } from './guessing';
import { classMeans, leftOutPlausibilities, plausibilitiesOf } from './plausibility';
import { classSizes, leadsOf, leftOutLeads, thresholdsOf } from './thresholds';
import { learningFrom } from './use-pool';

export interface ClassHead extends Head {
  /** How high it ranks the true classes of left-out examples: 1 if always first, 0 if by chance. */
  skill(): Promise<number>;
}

export async function fitClassHead(examples: Examples, settings?: FitSettings): Promise<ClassHead> {
  const model = await fitKernelModel(examples, settings, settings?.pool && learningFrom(settings.pool));
  const { classifier, unrefined, checked, sample } = model;
  const bars = thresholdsOf(classSizes(examples), classifier.shares);
  const sampled = sample.targets.flat();
  /** The softmax of the scores times this is each class's chance. */
  const sharpness = once(async () => bestSharpness(await model.leftOut(sample.rows), sampled));
  const means = once(() => classMeans(examples, classifier.centre));

  async function plainly(scores: Matrix): Promise<Predictions> {
    const factor = await sharpness();
    return predictionsIn(await mapTiles(scores, 3, (tile) => decide(tile, tile, factor)));
  }

  /** The softmax of the leads times this is each class's chance if all were equally common. */
  async function balancedSharpness(): Promise<number> {
    const sizes = countBy(sampled, Number);
    return bestSharpness(
      takeRows(leftOutLeads(checked, await model.outOfFold()), sample.rows),
      sampled,
      Float32Array.from(sampled, (label) => 1 / (sizes.get(label) ?? 1)),
    );
  }

  return {
    ...guesserOf(model, sharpness),

    async predict(features, advance) {
      const factor = await sharpness();
      const transform = (scores: tf.Tensor) => decide(leadsOf(bars, scores), scores, factor);
      return predictionsIn(await mapScores(classifier, features, { columns: 3, transform, advance }));
    },

    async outOfFold(fitted) {
      const scores = await model.outOfFold(fitted);
      const [leads, factor] = [leftOutLeads(checked, scores, fitted), await sharpness()];
      return predictionsIn(await mapTiles(leads, 3, (tile, rowsOf) => decide(tile, rowsOf(scores), factor)));
    },

    async likeliest(features) {
      const best = await mapScores(classifier, features, {
        columns: 1,
        transform: (own) => tf.argMax(own, 1),
      });
      return Array.from(best.data, (label) => [label]);
    },

    async judge(features) {
      const scores = await mapScores(classifier, features);
      // The pool makes a model surer of its mistakes too, and one sure mistake would hold most images back.
      const ofLabels = unrefined ? await mapScores(unrefined.classifier, features) : scores;
      const rows = { features, centre: classifier.centre, others: means() };
      return { ...(await plainly(scores)), plausibilities: await plausibilitiesOf(rows, ofLabels) };
    },

    async judgeOutOfFold() {
      const scores = await model.outOfFold();
      const plausibilities = leftOutPlausibilities(checked, unrefined?.scores ?? scores);
      return { ...(await plainly(scores)), plausibilities };
    },

    /** The probabilities are with classes equal, so that the highest is the prediction. */
    async toOnnx(graph, features, names) {
      const { op } = graph;
      const scores = addScores(graph, features, classifier);
      const leads = op('Mul', [
        op('Sub', [scores, graph.floats(bars.thresholds)]),
        graph.floats(bars.factors),
      ]);
      const probabilities = op('Softmax', [op('Mul', [leads, await balancedSharpness()])], { axis: 1 });
      const chances = op('Softmax', [op('Mul', [scores, await sharpness()])], { axis: 1 });
      const best = op('ArgMax', [probabilities], { axis: 1 });
      const label = op('Gather', [graph.texts(names), graph.reshape(best, [-1])]);
      const confidence = graph.reshape(op('GatherElements', [chances, best], { axis: 1 }), [-1]);
      return [
        { name: 'label', shape: [], element: 'text', value: label },
        { name: 'confidence', shape: [], value: confidence },
        { name: 'probabilities', shape: [names.length], value: probabilities },
      ];
    },
  };
}

/** Columns of the class that comes first by `order`, its margin over the next, and its chance. It needs two classes. */
function decide(order: tf.Tensor, scores: tf.Tensor, sharpness: number): tf.Tensor {
  const { values, indices } = tf.topk(order, 2);
  const [[best], [first, second]] = [tf.unstack(indices, 1), tf.unstack(values, 1)];
  const isBest = tf.cast(tf.oneHot(best, order.shape[1] ?? 0), 'float32');
  const chance = tf.sum(tf.mul(tf.softmax(tf.mul(scores, sharpness)), isBest), 1);
  return tf.stack([tf.cast(best, 'float32'), tf.sub(first, second), chance], 1);
}

function predictionsIn(columns: Matrix): Predictions {
  const [classes, margins, confidences] = range(3).map((column) => perRow(columns, (row) => row[column]));
  return { targets: Array.from(classes, (label) => [label]), margins, confidences };
}
