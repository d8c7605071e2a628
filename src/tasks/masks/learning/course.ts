// What the segmenter is taught. Each cell gives a score for each class in each of its four quarters.
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { zeros } from '../../../main/compute/matrix';
import type { Random } from '../../../main/compute/random';
import { toTensor } from '../../../main/compute/tensors';
import { paint } from '../../../main/domain/labels/coverings';
import type { Label } from '../../../main/domain/labels/label';
import { BACKGROUND, type MaskSize } from '../../../main/domain/labels/mask';
import { INPUT_WIDTH, type CellReader } from '../../../main/learning/patches/cells';
import { balancedDraws } from '../../../main/learning/patches/draws';
import type { Course, Lesson } from '../../../main/learning/patches/network';
import type { ObjectExample } from '../../../main/learning/patches/object-head';

/** How many parts a cell has along a side, and at how many points along it the label is looked at. */
export const [PARTS, POINTS] = [2, 4];
const CELLS_IN_A_STEP = 384;
const BALANCE = 0.7;
const HIDDEN = [256];
const UNLABELED = 0xffff;

export interface Classes {
  names: string[];
  isBareBackground: (label: Label) => boolean;
}

export function segmenterCourse(
  { names, isBareBackground }: Classes,
  examples: ObjectExample[],
  reader: CellReader,
  random: Random,
): Omit<Course, 'steps'> {
  const [{ columns, rows }, { count }] = [reader.grid, reader];
  const size: MaskSize = [rows * POINTS, columns * POINTS];
  const maps = examples.map(({ label }) => {
    const values = new Uint16Array(size[0] * size[1]);
    values.fill(isBareBackground(label) ? names.indexOf(BACKGROUND) : UNLABELED);
    paint({ size, values }, label.objects, (object) => names.indexOf(object.class));
    return values;
  });
  const classAt = (example: number, patch: number, point: number): number =>
    maps[example][
      (Math.floor(patch / columns) * POINTS + Math.floor(point / POINTS)) * size[1] +
        (patch % columns) * POINTS +
        (point % POINTS)
    ];

  // By class, the cells that have some of it, as numbers among those of all the examples.
  const members = names.map((): number[] => []);
  for (let cell = 0; cell < examples.length * count; cell++)
    for (let point = 0; point < POINTS ** 2; point++) {
      const own = members.at(classAt(Math.floor(cell / count), cell % count, point));
      if (own && own.at(-1) !== cell) own.push(cell);
    }
  if (members.every(({ length }) => length === 0)) members[0].push(0);
  const drawCell = balancedDraws(members, BALANCE, random);

  function next(): Lesson {
    const [inputs, shares] = [
      zeros(CELLS_IN_A_STEP, INPUT_WIDTH),
      zeros(CELLS_IN_A_STEP * PARTS ** 2, names.length),
    ];
    for (const place of range(CELLS_IN_A_STEP)) {
      const cell = drawCell();
      const [example, patch] = [Math.floor(cell / count), cell % count];
      reader.read(examples[example].cells, patch, inputs, place);
      for (let point = 0; point < POINTS ** 2; point++) {
        const label = classAt(example, patch, point);
        const across = Math.floor(((point % POINTS) * PARTS) / POINTS);
        const down = Math.floor((Math.floor(point / POINTS) * PARTS) / POINTS);
        const part = (place * PARTS + down) * PARTS + across;
        if (label !== UNLABELED)
          shares.data[part * names.length + label] += 1 / (CELLS_IN_A_STEP * POINTS ** 2);
      }
    }
    return {
      inputs,
      loss: (outputs) => crossEntropy(tf.reshape(outputs, [-1, names.length]), toTensor(shares)),
    };
  }

  return { hidden: HIDDEN, biases: new Float32Array(PARTS ** 2 * names.length), next };
}

function crossEntropy(logits: tf.Tensor, shares: tf.Tensor): tf.Scalar {
  return tf.neg(tf.sum(tf.mul(tf.logSoftmax(logits), shares)));
}
