import * as tf from '@tensorflow/tfjs';
import { chunksOf } from '../../common/collections/chunks';
import type { Advance } from '../../common/control/work';
import { UserError } from '../../common/messages/errors';
import type { Matrix } from '../../compute/matrix';
import { normals, permutation, type Random } from '../../compute/random';
import { mapTiles, toTensor, withTensors } from '../../compute/tensors';
import { distributionsOf, takeExamples, type Examples } from '../../learning/examples/examples';
import { linear, relu } from '../../learning/linear/dense';

/** How a row of pixels, each from 0 to 1, is laid out. */
export interface ImageShape {
  height: number;
  width: number;
  channels: number;
}

export interface Architecture {
  convolutions: { filters: number; size: number; pooled: boolean }[];
  /** The widths of the dense layers before the last. */
  hidden: number[];
}

export const ARCHITECTURES = {
  cnn: {
    convolutions: [
      { filters: 8, size: 3, pooled: true },
      { filters: 16, size: 3, pooled: true },
    ],
    hidden: [],
  },
  lenet: {
    convolutions: [
      { filters: 6, size: 5, pooled: true },
      { filters: 16, size: 5, pooled: true },
    ],
    hidden: [120, 84],
  },
} satisfies Record<string, Architecture>;

/** A trained network, as plain data that can be cached. */
export interface ConvNet {
  architecture: Architecture;
  image: ImageShape;
  /** Each layer's weights, then its bias. */
  parameters: { shape: number[]; values: Float32Array }[];
}

export const EPOCHS = 30;
const BATCH_SIZE = 32;
const LEARNING_RATE = 1e-3;

export function requireConvolutionTraining(): void {
  if (tf.getKernel('Conv2DBackpropFilter', tf.getBackend())) return;
  throw new UserError({
    text: `The ${tf.getBackend()} back end cannot train a convolutional network. Do without the CNN and LeNet options, or use native TensorFlow.`,
    remedy: 'setUpTensorflow',
  });
}

/** With the settings of DULO's paper. The examples' features are pixels. `advance` counts epochs. */
export async function trainConvNet(
  {
    architecture,
    image,
    epochs = EPOCHS,
  }: { architecture: Architecture; image: ImageShape; epochs?: number },
  examples: Examples,
  random: Random,
  advance?: Advance,
): Promise<ConvNet> {
  const net = {
    architecture,
    image,
    parameters: initialParameters(architecture, image, examples.classCount, random),
  };
  const optimizer = tf.train.adam(LEARNING_RATE);
  return withTensors(
    () => tensorsOf(net).map((tensor) => tf.variable(tensor)),
    async (variables) => {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (const rows of chunksOf(permutation(examples.targets.length, random), BATCH_SIZE)) {
          const { features, ...labels } = takeExamples(examples, rows);
          const loss = (): tf.Scalar =>
            tf.losses.softmaxCrossEntropy(
              toTensor(distributionsOf(labels)),
              forward(net, variables, toTensor(features)).logits,
            );
          tf.tidy(() => void optimizer.minimize(loss, false, variables));
          await advance?.(0);
        }
        await advance?.();
      }
      const trained = variables.map(async (variable) => ({
        shape: variable.shape,
        values: await variable.data<'float32'>(),
      }));
      return { ...net, parameters: await Promise.all(trained) };
    },
  ).finally(() => optimizer.dispose());
}

/** Each image's class scores, or the features that the last layer makes them from. */
export function runConvNet(
  net: ConvNet,
  pixels: Matrix,
  output: 'logits' | 'features',
  advance?: Advance,
): Promise<Matrix> {
  const [features, logits] = net.parameters[net.parameters.length - 2].shape;
  return mapTiles(
    pixels,
    { features, logits }[output],
    (tile) => forward(net, tensorsOf(net), tile)[output],
    advance,
  );
}

function tensorsOf({ parameters }: ConvNet): tf.Tensor[] {
  return parameters.map(({ shape, values }) => tf.tensor(values, shape));
}

function initialParameters(
  { convolutions, hidden }: Architecture,
  image: ImageShape,
  classCount: number,
  random: Random,
): ConvNet['parameters'] {
  const layer = (inputs: number[], outputs: number): ConvNet['parameters'] => {
    const fanIn = tf.util.sizeFromShape(inputs);
    return [
      { shape: [...inputs, outputs], values: normals(fanIn * outputs, Math.sqrt(2 / fanIn), random) },
      { shape: [outputs], values: new Float32Array(outputs) },
    ];
  };
  const depths = [image.channels, ...convolutions.map(({ filters }) => filters)];
  const shrinkage = 2 ** convolutions.filter(({ pooled }) => pooled).length;
  const widths = [
    Math.ceil(image.height / shrinkage) * Math.ceil(image.width / shrinkage) * depths[convolutions.length],
    ...hidden,
  ];
  return [
    ...convolutions.flatMap(({ filters, size }, place) => layer([size, size, depths[place]], filters)),
    ...[...hidden, classCount].flatMap((outputs, place) => layer([widths[place]], outputs)),
  ];
}

function forward(
  { architecture, image }: ConvNet,
  parameters: tf.Tensor[],
  pixels: tf.Tensor,
): { features: tf.Tensor; logits: tf.Tensor } {
  const waiting = [...parameters];
  let maps = tf.reshape<tf.Rank.R4>(pixels, [-1, image.height, image.width, image.channels]);
  for (const { pooled } of architecture.convolutions) {
    const [filters, bias] = waiting.splice(0, 2);
    maps = tf.conv2d(maps, filters as tf.Tensor4D, 1, 'same');
    // Pooling commutes with the bias and the ReLU, and first it leaves them a quarter of the work.
    maps = relu(tf.add(pooled ? tf.maxPool(maps, 2, 2, 'same') : maps, bias)) as tf.Tensor4D;
  }
  const dense = (input: tf.Tensor): tf.Tensor => {
    const [weights, bias] = waiting.splice(0, 2);
    return linear(input, { weights, bias });
  };
  const features = architecture.hidden.reduce(
    (input) => relu(dense(input)),
    tf.reshape(maps, [maps.shape[0], -1]),
  );
  return { features, logits: dense(features) };
}
