// A project's extractor as a part of an exported model, from the pixels of an original file to its features.
import { readFile } from 'node:fs/promises';
import type { GraphBuilder } from '../../compute/graph-builder';
import { rgbSquare, type PixelShape } from '../../images/pixels';
import { describeChoice, type ExtractorChoice, type OwnModel, type RunnableChoice } from '../choice';
import { addDinov2 } from '../dinov2/graph';
import { dinov2Weights, requireDinov2 } from '../dinov2/install';
import { IMAGENET } from '../model-extractors';
import { SIDE as DESCRIPTOR_SIDE } from '../photo-descriptor';
import { addDescriptor } from './descriptor';
import { addOwnModel } from './own-model';
import { resizingIn } from './resizing';

/** sRGB's weights. A grey image passes unchanged. */
const LUMINANCE = Float32Array.of(0.2126, 0.7152, 0.0722);

/** Declares the graph's input. Returns its features, [rows, columns], and what to feed it in words. */
export async function addExtractor(
  graph: GraphBuilder,
  choice: ExtractorChoice,
  columns: number,
): Promise<{ features: string; input: string }> {
  if (choice.kind === 'imported') {
    const features = graph.input({ name: 'features', shape: ['rows', columns] });
    return {
      features,
      input: `"features": float32 rows of ${columns} numbers, made as those ${describeChoice(choice)} were.`,
    };
  }
  return { features: await describe(graph, addImage(graph).planes, choice, columns), input: IMAGE_INPUT };
}

export const IMAGE_INPUT =
  '"image": one upright, opaque RGB image of any size, as uint8 [height, width, 3]. The model resizes and normalises it.';

/** Declares that input. Its `planes` are [3, height, width]. */
export function addImage(graph: GraphBuilder): { image: string; planes: string } {
  const image = graph.input({ name: 'image', shape: ['height', 'width', 3], element: 'uint8' });
  return { image, planes: graph.transpose(graph.asFloats(image), [2, 0, 1]) };
}

/** From planes to a batch of one. */
export function normalised(
  graph: GraphBuilder,
  planes: string,
  { mean, deviation }: Pick<OwnModel, 'mean' | 'deviation'>,
  channels = 3,
): string {
  const byChannel = (values: number[]): string =>
    graph.floats(
      Float32Array.from(values.slice(0, channels), (value) => 255 * value),
      [1, channels, 1, 1],
    );
  return graph.op('Div', [graph.op('Sub', [planes, byChannel(mean)]), byChannel(deviation)]);
}

async function describe(
  graph: GraphBuilder,
  original: string,
  choice: RunnableChoice,
  columns: number,
): Promise<string> {
  const { op } = graph;
  const resizing = resizingIn(graph);
  const working = resizing.toWorkingSize(original);

  function stretched(shape: PixelShape): string {
    const image = resizing.stretch(working, shape);
    if (shape.channels === 3) return image;
    const grey = op('MatMul', [graph.floats(LUMINANCE, [1, 3]), graph.reshape(image, [3, -1])]);
    return graph.reshape(resizing.round(grey), [1, shape.height, shape.width]);
  }

  switch (choice.kind) {
    case 'pixels':
      return graph.reshape(op('Div', [graph.transpose(stretched(choice), [1, 2, 0]), 255]), [1, -1]);
    case 'descriptor':
      return addDescriptor(graph, stretched(rgbSquare(DESCRIPTOR_SIDE)));
    case 'onnx':
      return addOwnModel(
        graph,
        normalised(graph, stretched(choice.shape), choice, choice.shape.channels),
        choice.file,
        columns,
      );
    case 'dinov2': {
      requireDinov2(choice.size);
      const image = normalised(graph, stretched(rgbSquare(choice.side)), IMAGENET);
      const tokens = addDinov2(graph, image, await readFile(dinov2Weights(choice.size)), choice, 'int8');
      return graph.reshape(graph.slice(tokens, 1, { to: 1 }), [1, -1]);
    }
  }
}
