import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../../common/control/work';
import { UserError } from '../../../common/messages/errors';
import { GraphBuilder } from '../../../compute/graph-builder';
import { describeChoice } from '../../../features/choice';
import { addExtractor } from '../../../features/portable/extractor';
import { fingerprintOf } from '../../../formats/feature-files';
import { addWeighing } from '../../../learning/heads/layer-weights';
import { featureSource } from '../../../sources/features/item-features';
import type { Project } from '../../../store/project';
import type { Written } from '../../send/contract';
import type { ProjectExport } from '../../send/every-item';
import { requireModel } from './project-model';

/** Writes the head with its extractor and its preprocessing, as one ONNX file. */
export async function writeModel(project: Project, { folder }: ProjectExport, work: Work): Promise<Written> {
  const { head, examples, names, items, weighing } = await requireModel(project, 'This export', work);
  work.stage('Writing the model');
  const { choice } = featureSource(project.db, work);
  if (choice.kind === 'onnx' && (await fingerprintOf([choice.file])) !== choice.fingerprint)
    throw new UserError({
      text: `${choice.file} has changed since it was added. Add it again.`,
      remedy: 'scanAgain',
    });
  const graph = new GraphBuilder();
  const { features, input } = await addExtractor(graph, choice, examples.features.columns);
  const rows = choice.kind === 'imported' ? 'rows' : 1;
  const outputs = await head.toOnnx(graph, addWeighing(graph, features, weighing), names);
  const model = graph.encode(
    outputs.map((output) => ({ ...output, shape: [rows, ...output.shape] })),
    { classes: JSON.stringify(names), preprocessing: input, extractor: describeChoice(choice) },
  );
  await writeFile(join(folder, 'model.onnx'), model);
  return { images: items.length };
}
