import * as tf from '@tensorflow/tfjs';
import { RidgedSystem } from '../compute/decompositions';
import { fromRows, sliceRows, type Matrix } from '../compute/matrix';
import { crossProduct, evaluate, mapTiles, toTensor } from '../compute/tensors';
import { logitsOf, PENALTY, withIntercept } from './softmax-regression';

/** Inputs, and a row of class weights for each. */
export interface SoftExamples {
  inputs: Matrix;
  targets: Matrix;
}

/**
 * How much a softmax regression's loss on `goal` would fall if it also trained on each candidate: the
 * influence function (Koh, Liang 2017), with a Hessian block for each class.
 */
export async function influences(
  { weights, inputs }: { weights: Matrix; inputs: Matrix },
  goal: SoftExamples,
  candidates: SoftExamples,
): Promise<Float32Array> {
  const predict = (rows: tf.Tensor2D): tf.Tensor => tf.softmax(logitsOf(weights, rows));
  const descents = await evaluate(() => {
    const [rows, targets] = [toTensor(goal.inputs), toTensor(goal.targets)];
    return crossProduct(
      tf.sub(targets, tf.mul(predict(rows), tf.sum(targets, 1, true))),
      withIntercept(rows),
    );
  });
  const hessians = await evaluate(() => {
    const predicted = predict(toTensor(inputs));
    const rows = withIntercept(toTensor(inputs));
    const transposed = tf.transpose(rows);
    const curvatures = tf.split(tf.mul(predicted, tf.sub(1, predicted)), weights.columns, 1);
    return tf.concat(
      curvatures.map((curvature) => tf.tidy(() => tf.matMul(transposed, tf.mul(rows, curvature)))),
    );
  });

  const steps = Array.from({ length: weights.columns }, (_, k) => {
    const descent = { ...sliceRows(descents, k, 1), rows: weights.rows, columns: 1 };
    return new RidgedSystem(sliceRows(hessians, k * weights.rows, weights.rows), PENALTY).solve(descent).data;
  });
  const newtonStep = await evaluate(() => tf.transpose(toTensor(fromRows(steps))));
  const { data } = await mapTiles(candidates.inputs, 1, (tile, sameRowsOf) =>
    tf.sum(tf.mul(logitsOf(newtonStep, tile), tf.sub(sameRowsOf(candidates.targets), predict(tile))), 1),
  );
  return data;
}

/** For each example, the chance that the model's draw of a class and the targets' differ. */
export async function expectedErrors(
  weights: Matrix,
  { inputs, targets }: SoftExamples,
): Promise<Float32Array> {
  const { data } = await mapTiles(inputs, 1, (tile, sameRowsOf) =>
    tf.relu(tf.sub(1, tf.sum(tf.mul(tf.softmax(logitsOf(weights, tile)), sameRowsOf(targets)), 1))),
  );
  return data;
}
