import { readFile } from 'node:fs/promises';
import onnxProto from 'onnx-proto';
import { UserError } from '../../common/messages/errors';
import type { GraphBuilder } from '../../compute/graph-builder';
import { featureOutputAmong, imageInputOf } from '../onnx/ports';

const { ModelProto, TensorProto } = onnxProto.onnx;
const OLDEST_OPERATORS = 11;

/** Takes the user's model into the graph. From one normalised image, [1, channels, height, width], to one row. */
export async function addOwnModel(
  graph: GraphBuilder,
  image: string,
  file: string,
  columns: number,
): Promise<string> {
  const model = ModelProto.decode(await readFile(file));
  const { input, output, initializer } = model.graph as onnxProto.onnx.GraphProto;
  if (initializer.some(({ dataLocation }) => dataLocation === TensorProto.DataLocation.EXTERNAL))
    throw new UserError(
      `${file} keeps its weights in another file, so it cannot become part of one. Save it whole.`,
    );
  const operators = model.opsetImport.find(({ domain }) => !domain || domain === 'ai.onnx');
  if (Number(operators?.version) < OLDEST_OPERATORS)
    throw new UserError(
      `${file} is too old to become part of another model. Save it with opset ${OLDEST_OPERATORS} or later.`,
    );

  const weights = new Set(initializer.map(({ name }) => name));
  const [fed] = input.filter(({ name }) => !weights.has(name));
  const wanted = featureOutputAmong(output.map(({ name }) => name ?? ''));
  const rank = shapeOf(output.find(({ name }) => name === wanted)).length;
  // Its own names could be those of the new inputs and outputs.
  const renamed = (name: string): string =>
    name === fed.name || output.some((port) => port.name === name) ? `extractor/${name}` : name;
  for (const node of model.graph?.node ?? [])
    Object.assign(node, { input: node.input?.map(renamed), output: node.output?.map(renamed) });

  const { op } = graph;
  const { fixedBatch = 1, channelsLast } = imageInputOf(shapeOf(fed));
  const arranged = channelsLast ? graph.transpose(image, [0, 2, 3, 1]) : image;
  graph.adopt(model, renamed(fed.name ?? ''), op('Tile', [arranged, graph.integers([fixedBatch, 1, 1, 1])]));
  let features = renamed(wanted);
  if (rank === 4)
    features = op('GlobalAveragePool', [channelsLast ? graph.transpose(features, [0, 3, 1, 2]) : features]);
  // The first image's, and of a sequence the first token's.
  return graph.slice(graph.reshape(features, [1, -1]), 1, { to: columns });
}

function shapeOf(port: onnxProto.onnx.IValueInfoProto | undefined): number[] {
  return (port?.type?.tensorType?.shape?.dim ?? []).map(({ dimValue }) => Number(dimValue));
}
