// The small network that the detector and the segmenter each are. It takes one cell at a time, so a step can draw its
// cells from all the images, and everything is a plain product, which every back end trains quickly.
import * as tf from '@tensorflow/tfjs';
import { pairs, range } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import type { Advance } from '../../common/control/work';
import { zeros, type Matrix } from '../../compute/matrix';
import { normals, type Random } from '../../compute/random';
import { crossProduct, evaluate, toTensor, withTensors } from '../../compute/tensors';
import { linear, relu } from '../linear/dense';
import { INPUT_WIDTH, type CellReader, type Cells } from './cells';

/** Its layers, with a ReLU between each two. It is plain data, which can be cached. */
export type Network = { weights: Matrix; biases: Float32Array }[];

export interface Lesson {
  inputs: Matrix;
  loss(outputs: tf.Tensor): tf.Scalar;
}

export interface Course {
  hidden: number[];
  /** What each output starts at. */
  biases: Float32Array;
  steps: number;
  next(): Lesson;
}

const LEARNING_RATE = 4e-3;
const WEIGHT_DECAY = 0.15;
const [MOMENTUM, MEMORY] = [0.9, 0.99];
const WARM_UP = 0.08;
/** The share of a cell's numbers that each step does without, so that none is leaned on. */
const DROPOUT = 0.3;

/** By AdamW (Loshchilov, Hutter 2019), at a rate that rises and then falls to nothing. `advance` counts the steps. */
export async function train(course: Course, random: Random, advance: Advance): Promise<Network> {
  const { hidden, biases, steps } = course;
  const start: Network = pairs([INPUT_WIDTH, ...hidden, biases.length]).map(([rows, columns], layer) => {
    const isLast = layer === hidden.length;
    return {
      weights: {
        rows,
        columns,
        data: normals(rows * columns, (isLast ? 0.1 : 0.7) / Math.sqrt(rows), random),
      },
      biases: isLast ? biases : new Float32Array(columns),
    };
  });
  const drop = dropout(random);
  const make = () =>
    tensorsOf(start).map((value) => ({
      value: tf.variable(value),
      mean: tf.variable(tf.zerosLike(value)),
      energy: tf.variable(tf.zerosLike(value)),
    }));

  return withTensors(make, async (parameters) => {
    const values = parameters.map(({ value }) => value);
    for (let step = 1; step <= steps; step++) {
      const rate = LEARNING_RATE * Math.min(step / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP));
      const stride = (rate * Math.sqrt(1 - MEMORY ** step)) / (1 - MOMENTUM ** step);
      const lesson = course.next();
      drop(lesson.inputs);
      tf.tidy(() => {
        const { grads } = tf.variableGrads(() => lesson.loss(forward(values, lesson.inputs)), values);
        for (const { value, mean, energy } of parameters) {
          const gradient = grads[value.name];
          mean.assign(tf.add(tf.mul(mean, MOMENTUM), tf.mul(gradient, 1 - MOMENTUM)));
          energy.assign(tf.add(tf.mul(energy, MEMORY), tf.mul(tf.square(gradient), 1 - MEMORY)));
          const change = tf.mul(tf.div(mean, tf.add(tf.sqrt(energy), 1e-8)), stride);
          value.assign(tf.sub(value.rank > 1 ? tf.mul(value, 1 - rate * WEIGHT_DECAY) : value, change));
        }
      });
      await advance();
    }
    const data = await Promise.all(values.map((value) => value.data<'float32'>()));
    return start.map(({ weights }, layer) => ({
      weights: { ...weights, data: data[2 * layer] },
      biases: data[2 * layer + 1],
    }));
  });
}

/** Drawing a number for each input would take longer than the step, so each step reads one long draw from elsewhere. */
function dropout(random: Random): (inputs: Matrix) => void {
  const factors = Float32Array.from({ length: 1 << 16 }, () => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));
  return ({ data }) => {
    const from = Math.floor(random() * factors.length);
    for (let i = 0; i < data.length; i++) data[i] *= factors[(from + i) & (factors.length - 1)];
  };
}

/** A row for each patch of an image. */
export function outputsOf(network: Network, reader: CellReader, cells: Cells): Promise<Matrix> {
  const inputs = zeros(reader.count, INPUT_WIDTH);
  for (const patch of range(reader.count)) reader.read(cells, patch, inputs, patch);
  return evaluate(() => forward(tensorsOf(network), inputs));
}

function tensorsOf(network: Network): tf.Tensor[] {
  return network.flatMap(({ weights, biases }) => [toTensor(weights), tf.tensor1d(biases)]);
}

function forward([first, offsets, ...rest]: tf.Tensor[], inputs: Matrix): tf.Tensor {
  const given = toTensor(inputs);
  // The inputs need no gradient, which would be a third of the work.
  const firstProduct = tf.customGrad((...args) => {
    const [weights, save] = args as [tf.Tensor, tf.GradSaveFunc];
    save([given]);
    return {
      value: tf.matMul(given, weights),
      gradFunc: (upstream, [saved]) => tf.transpose(crossProduct(upstream, saved)),
    };
  });
  return [...chunksOf(rest, 2)].reduce<tf.Tensor>(
    (values, [weights, bias]) => linear(relu(values), { weights, bias }),
    tf.add(firstProduct(first), offsets),
  );
}
