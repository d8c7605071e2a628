import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../../common/control/work';
import { GraphBuilder } from '../../../compute/graph-builder';
import { pixelsOf } from '../../../compute/patch-tokens';
import { dinov2Weights, requireDinov2 } from '../../../features/dinov2/install';
import { addPatchTokens } from '../../../features/dinov2/patch-graph';
import { IMAGENET } from '../../../features/model-extractors';
import { addImage, IMAGE_INPUT, normalised } from '../../../features/portable/extractor';
import { resizingIn } from '../../../features/portable/resizing';
import { CellReader } from '../../../learning/patches/cells';
import { addNetwork } from '../../../learning/patches/network-graph';
import type { Project } from '../../../store/project';
import type { Written } from '../../send/contract';
import type { ProjectExport } from '../../send/every-item';
import { ObjectModel } from './object-model';

/** One ONNX file, from an image's pixels to its boxes or its mask. */
export async function writeObjectModel(
  project: Project,
  { folder }: ProjectExport,
  work: Work,
): Promise<Written> {
  const model = await ObjectModel.require(project, 'This export', work);
  const [{ grid, head, items }, { projection, network }] = [model, await model.trained()];
  work.stage('Writing the model');
  requireDinov2(undefined);
  const graph = new GraphBuilder();
  const { image, planes } = addImage(graph);
  const stretched = resizingIn(graph).stretch(planes, { ...pixelsOf(grid), channels: 3 });
  const tokens = addPatchTokens(
    graph,
    normalised(graph, stretched, IMAGENET),
    await readFile(dinov2Weights()),
    grid,
    'int8',
  );
  const outputs = addNetwork(graph, tokens, new CellReader(grid, projection), network);
  const metadata = {
    classes: JSON.stringify(head.names),
    preprocessing: IMAGE_INPUT,
    extractor: `DINOv2-small, on ${grid.columns} × ${grid.rows} patches`,
  };
  await writeFile(
    join(folder, 'model.onnx'),
    graph.encode(head.toOnnx(graph, { outputs, image }, grid), metadata),
  );
  return { images: items.length };
}
