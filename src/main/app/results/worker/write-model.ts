import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import { GraphBuilder } from '../../../compute/graph-builder';
import { describeChoice } from '../../../features/choice';
import { addExtractor } from '../../../features/portable/extractor';
import { fingerprintOf } from '../../../formats/feature-files';
import type { Predictor } from '../../../learning/heads/predictor';
import { leadFactors } from '../../../learning/heads/thresholds';
import { featureSource } from '../../../sources/reading/item-features';
import type { Sent } from '../../send/contract';
import type { ProjectExport } from '../../send/every-item';
import { requiringModel } from './project-model';

/** Writes the classifier with its extractor and its preprocessing, as one ONNX file. */
export function writeModel({ project, folder }: ProjectExport, work: Work): Promise<Omit<Sent, 'folder'>> {
  return requiringModel(project, work, async ({ project: { db }, study: { predictor }, names, items }) => {
    work.stage('Writing the model');
    const { choice } = featureSource(db, work);
    if (choice.kind === 'onnx' && (await fingerprintOf([choice.file])) !== choice.fingerprint)
      throw new UserError(`${choice.file} has changed since it was added. Add it again ("labelpick add").`);
    const graph = new GraphBuilder();
    const { features, input } = await addExtractor(graph, choice, predictor.centre.length);
    const { probabilities, chances } = addPredictor(graph, features, predictor);
    const best = graph.op('ArgMax', [probabilities], { axis: 1 });
    const confidence = graph.op('GatherElements', [chances, best], { axis: 1 });
    const rows = choice.kind === 'imported' ? 'rows' : 1;
    const label = graph.op('Gather', [graph.texts(names), graph.reshape(best, [-1])]);
    const model = graph.encode(
      [
        { name: 'label', shape: [rows], element: 'text', value: label },
        { name: 'confidence', shape: [rows], value: graph.reshape(confidence, [-1]) },
        { name: 'probabilities', shape: [rows, names.length], value: probabilities },
      ],
      { classes: JSON.stringify(names), preprocessing: input, extractor: describeChoice(choice) },
    );
    await writeFile(join(folder, 'model.onnx'), model);
    return { images: items.length };
  });
}

/** What `predictClasses` computes. The probabilities are with classes equal, so that the highest is the prediction. */
function addPredictor(
  graph: GraphBuilder,
  features: string,
  predictor: Predictor,
): Record<'probabilities' | 'chances', string> {
  const { centre, landmarks, width, coefficients, shares, sharpness, balancedSharpness } = predictor;
  const op = graph.op.bind(graph);
  const directions = op('LpNormalization', [op('Sub', [features, graph.floats(centre)])], { axis: 1 });
  const across = op('Transpose', [graph.floats(landmarks.data, [landmarks.rows, landmarks.columns])]);
  const similarities = op('Exp', [
    op('Mul', [op('Sub', [op('MatMul', [directions, across]), 1]), 2 / width]),
  ]);
  const scores = graph.dense(similarities, coefficients.data, shares, 'float32');
  const leads = op('Mul', [op('Sub', [scores, graph.floats(shares)]), graph.floats(leadFactors(shares))]);
  return {
    probabilities: op('Softmax', [op('Mul', [leads, balancedSharpness])], { axis: 1 }),
    chances: op('Softmax', [op('Mul', [scores, sharpness])], { axis: 1 }),
  };
}
