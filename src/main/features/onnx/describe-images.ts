import type { Pixels } from '../../images/pixels';
import { ImageModel } from './image-model';
import type { ModelAnswer, ModelSpec, Placement } from './model-spec';

let model: Promise<ImageModel> | undefined;

/** Each request names its model, which the process loads once. With no images, it asks what the model takes. */
export async function describeImages(request: {
  spec: ModelSpec;
  placement: Placement;
  images: Pixels[];
}): Promise<ModelAnswer> {
  const loaded = await (model ??= ImageModel.load(request.spec, request.placement));
  return { features: await loaded.describe(request.images), takes: loaded.takes };
}
