import { readFile } from 'node:fs/promises';
import { mean } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { chunksOf } from '../../common/collections/chunks';
import type { Precision } from '../../compute/graph-builder';
import {
  columnMeans,
  fromRows,
  perRow,
  rowOf,
  sliceRows,
  stackRows,
  type Matrix,
} from '../../compute/matrix';
import type { Pixels } from '../../images/pixels';
import { findRegions } from '../dinov2/find-regions';
import { dinov2Graph } from '../dinov2/graph';
import { patchGraph } from '../dinov2/patch-graph';
import type { Extracted } from '../extractor';
import type { ModelAnswer, ModelRequest, ModelSpec } from './model-spec';
import { paceFor } from './pace';
import { featureOutputAmong, imageInputOf } from './ports';

type Input = ReturnType<typeof imageInputOf>;
type Describe = (images: Pixels[]) => Promise<ModelAnswer>;

/** Loads an ONNX model, and returns a function from a batch of images to their features. */
export async function loadImageModel(
  spec: ModelSpec,
  provider: string,
  threads: number,
  // Only the CPU has int8 products.
  precision: Precision = provider === 'cpu' ? 'int8' : 'float32',
): Promise<Describe> {
  const options: InferenceSession.SessionOptions = {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
  };
  const { file, recipe, grid } = spec;
  const graph =
    (recipe && dinov2Graph(await readFile(file), recipe, precision)) ??
    (grid && patchGraph(await readFile(file), grid, precision));
  const session = await (graph
    ? InferenceSession.create(graph, options)
    : InferenceSession.create(file, options));
  const [port, ...others] = session.inputMetadata;
  if (others.length > 0 || !port.isTensor || port.type !== 'float32' || port.shape.length !== 4)
    throw new Error('it does not take just one batch of float32 images');
  const input = imageInputOf(port.shape);

  return async (images) => {
    const name = featureOutputAmong(session.outputNames);
    const parts: Matrix[] = [];
    const regions: Uint8Array[] = [];
    // One image stays in a core's cache, and in int8 is not rounded along with others.
    for (const batch of chunksOf(images, input.fixedBatch ?? (provider === 'cpu' ? 1 : images.length))) {
      const outputs = await session.run({ [session.inputNames[0]]: tensorOf(batch, input, spec) }, [name]);
      parts.push(fromRows(batch.map((_, image) => pooled(outputs[name], image, input))));
      if (spec.recipe?.regions)
        regions.push(...batch.map((_, image) => findRegions(patchesIn(outputs[name], image))));
    }
    const features: Extracted = stackRows(...parts);
    if (!features.data.every(Number.isFinite)) throw new Error('its output is not finite');
    if (regions.length > 0) features.regions = Buffer.concat(regions);
    return { features, takes: input.takes };
  };
}

function tensorOf(images: Pixels[], { fixedBatch, channelsLast }: Input, spec: ModelSpec): Tensor {
  const { width, height, channels } = images[0];
  const [count, area] = [fixedBatch ?? images.length, width * height];
  const [channelStep, pixelStep] = channelsLast ? [1, channels] : [area, 1];
  const values = new Float32Array(count * area * channels);
  images.forEach(({ data }, image) => {
    for (let channel = 0; channel < channels; channel++) {
      const [offset, gain] = [255 * spec.mean[channel], 1 / (255 * spec.deviation[channel])];
      const start = image * area * channels + channel * channelStep;
      for (let i = 0; i < area; i++)
        values[start + i * pixelStep] = (data[i * channels + channel] - offset) * gain;
    }
  });
  return new Tensor(
    values,
    channelsLast ? [count, height, width, channels] : [count, channels, height, width],
  );
}

/** A row as it is, the first of a sequence of tokens, or the mean of a feature map. */
function pooled({ data, dims }: Tensor, image: number, { channelsLast }: Input): Float32Array {
  if (!(data instanceof Float32Array)) throw new Error('its output is not float32');
  const own = rowOf({ rows: dims[0], columns: data.length / dims[0], data }, image);
  if (dims.length < 4) return own.subarray(0, dims.at(-1));
  if (channelsLast) return columnMeans({ rows: own.length / dims[3], columns: dims[3], data: own });
  return perRow({ rows: dims[1], columns: own.length / dims[1], data: own }, (map) => mean(map) ?? 0);
}

let loaded: Promise<Describe> | undefined;

/** Each request names its model, which the process loads once. With no images, it asks what the model takes. */
export async function describeImages({
  spec,
  provider,
  precision,
  images,
}: ModelRequest): Promise<ModelAnswer> {
  const describe = await (loaded ??= loadImageModel(spec, provider, paceFor(provider).threads, precision));
  return describe(images);
}

/** An image's tokens, less the first. */
function patchesIn({ data, dims: [images, tokens, columns] }: Tensor, image: number): Matrix {
  return sliceRows(
    { rows: images * tokens, columns, data: data as Float32Array },
    image * tokens + 1,
    tokens - 1,
  );
}
