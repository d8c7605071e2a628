import { classesOf, type Label } from '../../../main/domain/labels/label';
import { BACKGROUND } from '../../../main/domain/labels/mask';
import type { ObjectHead } from '../../../main/learning/patches/object-head';
import { bareIsBackground } from '../background';
import { segmenterCourse } from './course';
import { decodeMasks, masksInGraph } from './decode';
import { maskFaults } from './faults';
import { overlapScorer } from './mean-overlap';

const MEANING = "mIoU is the mean of the classes' overlaps, each over the pixels of all the images together.";

export function segmenterFor(labels: Label[]): ObjectHead {
  const isBareBackground = bareIsBackground(labels);
  const things = [...new Set(labels.flatMap(classesOf))].filter((name) => name !== BACKGROUND).sort();
  const hasBackground = labels.some(
    (label) => isBareBackground(label) || classesOf(label).includes(BACKGROUND),
  );
  const names = hasBackground ? [BACKGROUND, ...things] : things;
  return {
    names,
    meaning: `${MEANING} ${labels.some(isBareBackground) ? 'What has no mask is the background, which counts as a class.' : 'Pixels with no mask are left out.'}`,
    courseOf: (examples, reader, random) =>
      segmenterCourse({ names, isBareBackground }, examples, reader, random),
    stepsFor: (examples) => Math.min(4000, Math.round(150 + 65 * Math.sqrt(examples))),
    decode: (outputs, grid) => decodeMasks(names, outputs, grid),
    toOnnx: (graph, values, grid) => masksInGraph(names, graph, values, grid),
    scorer: overlapScorer(isBareBackground),
    faultsOf: (trials) => trials.map(maskFaults),
  };
}
