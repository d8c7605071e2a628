import { readFile } from 'node:fs/promises';
import { mean } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { chunksOf } from '../../common/collections/chunks';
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
import type { Extracted } from '../extractor';
import type { ModelAnswer, ModelRequest, ModelSpec } from './model-spec';
import { paceFor } from './pace';
import { featureOutputAmong, imageInputOf } from './ports';

/** An ONNX model from a batch of images to their features. */
export class ImageModel {
  readonly input: ReturnType<typeof imageInputOf>;

  private constructor(
    private readonly session: InferenceSession,
    private readonly spec: ModelSpec,
    private readonly provider: string,
  ) {
    const [port, ...others] = session.inputMetadata;
    if (others.length > 0 || !port.isTensor || port.type !== 'float32' || port.shape.length !== 4) {
      throw new Error('it does not take just one batch of float32 images');
    }
    this.input = imageInputOf(port.shape);
  }

  static async load(spec: ModelSpec, provider: string, threads: number): Promise<ImageModel> {
    const options: InferenceSession.SessionOptions = {
      executionProviders: [provider],
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
    };
    // Only the CPU has int8 products.
    const precision = provider === 'cpu' ? 'int8' : 'float32';
    const session = spec.recipe
      ? await InferenceSession.create(dinov2Graph(await readFile(spec.file), spec.recipe, precision), options)
      : await InferenceSession.create(spec.file, options);
    return new ImageModel(session, spec, provider);
  }

  async describe(images: Pixels[]): Promise<Extracted> {
    const { session, provider } = this;
    const { fixedBatch } = this.input;
    const name = featureOutputAmong(session.outputNames);
    const parts: Matrix[] = [];
    const regions: Uint8Array[] = [];
    // One image stays in a core's cache, and in int8 is not rounded along with others.
    for (const batch of chunksOf(images, fixedBatch ?? (provider === 'cpu' ? 1 : images.length))) {
      const outputs = await session.run({ [session.inputNames[0]]: this.inputOf(batch) }, [name]);
      parts.push(fromRows(batch.map((_, image) => this.pooled(outputs[name], image))));
      if (this.spec.recipe?.regions)
        regions.push(...batch.map((_, image) => findRegions(patchesIn(outputs[name], image))));
    }
    const features = stackRows(...parts);
    if (!features.data.every(Number.isFinite)) throw new Error('its output is not finite');
    return regions.length > 0 ? { ...features, regions: Buffer.concat(regions) } : features;
  }

  private inputOf(images: Pixels[]): Tensor {
    const [{ width, height, channels }, { fixedBatch, channelsLast }] = [images[0], this.input];
    const [count, area] = [fixedBatch ?? images.length, width * height];
    const [channelStep, pixelStep] = channelsLast ? [1, channels] : [area, 1];
    const values = new Float32Array(count * area * channels);
    images.forEach(({ data }, image) => {
      for (let channel = 0; channel < channels; channel++) {
        const [offset, gain] = [255 * this.spec.mean[channel], 1 / (255 * this.spec.deviation[channel])];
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
  private pooled({ data, dims }: Tensor, image: number): Float32Array {
    if (!(data instanceof Float32Array)) throw new Error('its output is not float32');
    const own = rowOf({ rows: dims[0], columns: data.length / dims[0], data }, image);
    if (dims.length < 4) return own.subarray(0, dims.at(-1));
    if (this.input.channelsLast)
      return columnMeans({ rows: own.length / dims[3], columns: dims[3], data: own });
    return perRow({ rows: dims[1], columns: own.length / dims[1], data: own }, (map) => mean(map) ?? 0);
  }
}

let loaded: Promise<ImageModel> | undefined;

/** Each request names its model, which the process loads once. With no images, it asks what the model takes. */
export async function describeImages({ spec, provider, images }: ModelRequest): Promise<ModelAnswer> {
  const model = await (loaded ??= ImageModel.load(spec, provider, paceFor(provider).threads));
  return { features: await model.describe(images), takes: model.input.takes };
}

/** An image's tokens, less the first. */
function patchesIn({ data, dims: [images, tokens, columns] }: Tensor, image: number): Matrix {
  return sliceRows(
    { rows: images * tokens, columns, data: data as Float32Array },
    image * tokens + 1,
    tokens - 1,
  );
}
