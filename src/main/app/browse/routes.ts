import { inProject, routesOf } from '../routing/procedures';
import { packedAttributes } from './attributes';
import { annotationsOf, catalogueOf, findImages, framesAround, imagesOf, marksOf } from './catalogue';
import { browseContract } from './contract';
import { predictionColumns } from './prediction-columns';

const api = routesOf(browseContract);

export const browseRoutes = {
  catalogue: api.catalogue.handler(inProject(catalogueOf)),
  marks: api.marks.handler(inProject(marksOf)),
  images: api.images.handler(inProject(imagesOf)),
  frames: api.frames.handler(inProject(framesAround)),
  attributes: api.attributes.handler(inProject(packedAttributes)),
  annotations: api.annotations.handler(inProject(annotationsOf)),
  predictions: api.predictions.handler(inProject(predictionColumns)),
  findImages: api.findImages.handler(inProject(findImages)),
};
