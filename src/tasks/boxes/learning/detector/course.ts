// What the detector is taught. Each cell gives a score for each class, which peaks at an object's middle, and the
// logarithms of its distances to that object's four sides, in patches (Tian et al. 2019).
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { zeros } from '../../../../main/compute/matrix';
import type { PatchGrid } from '../../../../main/compute/patch-tokens';
import { integerBelow, type Random } from '../../../../main/compute/random';
import { toTensor } from '../../../../main/compute/tensors';
import type { LabeledObject } from '../../../../main/domain/labels/box';
import { INPUT_WIDTH, type CellReader } from '../../../../main/learning/patches/cells';
import { balancedDraws } from '../../../../main/learning/patches/draws';
import type { Course, Lesson } from '../../../../main/learning/patches/network';
import type { ObjectExample } from '../../../../main/learning/patches/object-head';

export const SIDES = 4;
/** A small object's cell may lie just outside it, so a distance is counted from this far behind the cell's middle. */
export const BEHIND = 0.5;

const CELLS_IN_A_STEP = 384;
/** The shares of a step that are drawn at an object's middle, and around one. The rest are from anywhere. */
const [AT_MIDDLE, NEARBY] = [0.3, 0.3];
const BALANCE = 0.5;
/** A score falls off over this share of its object's sides, and over no less than so many patches. */
const [SPREAD, LEAST_SPREAD] = [0.18, 0.4];
/** Below this score a cell is too far out to tell its object's sides. */
const FAINT = 0.2;
const SIDES_WEIGHT = 4;
const HIDDEN = [256, 256];
/** What a score's logit and a distance's logarithm start at. */
const [FIRST_LOGIT, FIRST_LOG] = [-3, 0.7];

/** In patches. */
interface Target {
  example: number;
  class: number;
  middle: [number, number];
  size: [number, number];
  isCrowd: boolean;
}

export function detectorCourse(
  names: string[],
  examples: ObjectExample[],
  reader: CellReader,
  random: Random,
): Omit<Course, 'steps'> {
  const { columns, rows } = reader.grid;
  const targets = examples.map(({ label }, example) =>
    label.objects.map((object) => targetOf(object, example, names, reader.grid)),
  );
  const single = targets.flat().filter(({ isCrowd }) => !isCrowd);
  const drawObject = balancedDraws(
    range(names.length).map((label) => single.filter((target) => target.class === label)),
    BALANCE,
    random,
  );

  function drawCell(share: number): [example: number, column: number, row: number] {
    const any = (limit: number): number => integerBelow(limit, random);
    if (share >= AT_MIDDLE + NEARBY || single.length === 0)
      return [any(examples.length), any(columns), any(rows)];
    const { example, middle, size } = drawObject();
    const [column, row] = [columns, rows].map((limit, axis) => {
      const reach = share < AT_MIDDLE ? 1.5 * SPREAD * size[axis] + 0.2 : 0.8 * size[axis] + 1;
      return Math.max(0, Math.min(limit - 1, Math.floor(middle[axis] + reach * (2 * random() - 1))));
    });
    return [example, column, row];
  }

  function next(): Lesson {
    const [inputs, scores] = [zeros(CELLS_IN_A_STEP, INPUT_WIDTH), zeros(CELLS_IN_A_STEP, names.length)];
    const [distances, weights] = [zeros(CELLS_IN_A_STEP, SIDES), new Float32Array(CELLS_IN_A_STEP)];
    for (let place = 0; place < CELLS_IN_A_STEP; place++) {
      const [example, column, row] = drawCell(place / CELLS_IN_A_STEP);
      const [x, y] = [column + 0.5, row + 0.5];
      let owner: Target | undefined;
      let [best, isInCrowd] = [0, false];
      for (const target of targets[example]) {
        const score = scoreAt(x, y, target);
        if (target.isCrowd) isInCrowd ||= distancesTo(x, y, target).every((distance) => distance > BEHIND);
        else if (score > best) [owner, best] = [target, score];
      }
      // Nobody has said what is where in a crowd. The empty row teaches nothing of any image.
      if (isInCrowd && best < FAINT) continue;
      reader.read(examples[example].cells, row * columns + column, inputs, place);
      if (!owner) continue;
      scores.data[place * names.length + owner.class] = best;
      if (best < FAINT) continue;
      distances.data.set(distancesTo(x, y, owner), place * SIDES);
      weights[place] = best;
    }
    return {
      inputs,
      loss(outputs) {
        const [logits, logs] = tf.split(outputs, [names.length, SIDES], 1);
        const ofSides = tf.sum(tf.mul(sidesLoss(logs, toTensor(distances)), weights));
        return tf.div(
          tf.add(scoreLoss(logits, toTensor(scores)), tf.mul(ofSides, SIDES_WEIGHT)),
          CELLS_IN_A_STEP,
        );
      },
    };
  }

  const biases = Float32Array.from([...names.map(() => FIRST_LOGIT), ...range(SIDES).map(() => FIRST_LOG)]);
  return { hidden: HIDDEN, biases, next };
}

function targetOf(
  { class: name, box, crowd }: LabeledObject,
  example: number,
  names: string[],
  { columns, rows }: PatchGrid,
): Target {
  return {
    example,
    class: names.indexOf(name),
    middle: [(box.x + box.width / 2) * columns, (box.y + box.height / 2) * rows],
    size: [box.width * columns, box.height * rows],
    isCrowd: crowd === true,
  };
}

/** It is 1 in the cell that has the middle, however small the object is. */
function scoreAt(x: number, y: number, { middle, size }: Target): number {
  const along = (place: number, axis: number): number =>
    ((place - middle[axis]) ** 2 - (Math.floor(middle[axis]) + 0.5 - middle[axis]) ** 2) /
    Math.max(LEAST_SPREAD, SPREAD * size[axis]) ** 2;
  return Math.exp(-(along(x, 0) + along(y, 1)) / 2);
}

function distancesTo(x: number, y: number, { middle, size }: Target): number[] {
  const [across, down] = [x - middle[0], y - middle[1]];
  return [size[0] / 2 + across, size[1] / 2 + down, size[0] / 2 - across, size[1] / 2 - down].map(
    (distance) => Math.max(0.1, distance + BEHIND),
  );
}

function scoreLoss(logits: tf.Tensor, scores: tf.Tensor): tf.Tensor {
  return tf.sum(tf.sub(tf.softplus(logits), tf.mul(logits, scores)));
}

/** How far off the four sides are, as shares of the object's own. */
function sidesLoss(logs: tf.Tensor, distances: tf.Tensor): tf.Tensor {
  const given = tf.exp(logs);
  const [near, far] = tf.split(tf.maximum(given, distances), 2, 1);
  const [before, after] = tf.split(tf.abs(tf.sub(given, distances)), 2, 1);
  return tf.sum(tf.div(tf.add(before, after), tf.add(near, far)), 1);
}
