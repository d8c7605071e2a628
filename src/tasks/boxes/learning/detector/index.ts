import { range, sort, sum } from 'd3-array';
import { withoutCrowds } from '../../../../main/domain/labels/box';
import { classesOf, type Label } from '../../../../main/domain/labels/label';
import { LEAST_BOX_SCORE } from '../../../../main/domain/labels/prediction';
import { outputsOf } from '../../../../main/learning/patches/network';
import type { ObjectHead } from '../../../../main/learning/patches/object-head';
import { precisionScorer } from '../detection-precision';
import { detectorCourse } from './course';
import { boxesInGraph, decodeBoxes } from './decode';
import { boxFaults } from './faults';

const CALIBRATION_IMAGES = 40;

const logitOf = (chance: number): number => Math.log(chance / (1 - chance));

export function detectorFor(labels: Label[]): ObjectHead {
  const names = [...new Set(labels.flatMap(classesOf))].sort();
  return {
    names,
    meaning:
      "AP50 is the mean of the classes' average precisions, where a box is right if it overlaps a true one by half.",
    courseOf: (examples, reader, random) => detectorCourse(names, examples, reader, random),
    stepsFor: (examples) => Math.min(4000, Math.round(200 + 70 * Math.sqrt(examples))),

    /** Cells at objects were drawn far more often than they come. So the scores are moved until as many boxes count as there are. */
    async calibrate(network, examples, reader) {
      const some = examples.slice(0, CALIBRATION_IMAGES);
      const scores: number[] = [];
      for (const { cells } of some)
        for (const { score } of decodeBoxes(names, await outputsOf(network, reader, cells), reader.grid)
          .objects)
          scores.push(score);
      const bar = sort(scores, (score) => -score).at(
        sum(some, ({ label }) => withoutCrowds(label.objects).length),
      );
      const shift = bar === undefined || bar >= 1 ? 0 : logitOf(LEAST_BOX_SCORE) - logitOf(bar);
      const last = network[network.length - 1];
      const biases = last.biases.slice();
      for (const label of range(names.length)) biases[label] += shift;
      return network.with(-1, { ...last, biases });
    },

    decode: (outputs, grid) => decodeBoxes(names, outputs, grid),
    toOnnx: (graph, values, grid) => boxesInGraph(names, graph, values, grid),
    scorer: precisionScorer,
    faultsOf: boxFaults,
  };
}
