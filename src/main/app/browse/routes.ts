import { attributesOf } from '../../sources/attributes/item-attributes';
import { inProject, type Routes } from '../routing/procedures';
import { annotationsOf, catalogueOf, findImages, framesAround, imagesOf, marksOf } from './catalogue';
import type { browseContract } from './contract';
import { predictionColumns } from './prediction-columns';

export const browseRoutes: Routes<typeof browseContract> = {
  catalogue: inProject(catalogueOf),
  marks: inProject(marksOf),
  images: inProject(imagesOf),
  frames: inProject(framesAround),
  attributes: inProject(({ db }) =>
    attributesOf(db).map(({ data, ...rest }) => ({ ...rest, data: new Blob([data]) })),
  ),
  annotations: inProject(annotationsOf),
  predictions: inProject(predictionColumns),
  findImages: inProject(findImages),
};
