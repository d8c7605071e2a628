import type { Work } from '../common/control/work';
import type { RunnableChoice } from './choice';
import type { Extractor } from './extractor';
import { dinov2Extractor, ownModelExtractor } from './model-extractors';
import { photoDescriptor } from './photo-descriptor';
import { pixelExtractor } from './pixel-features';

/** `notify` hears when a GPU gives way to another device. */
export function extractorFor(choice: RunnableChoice, notify: Work['notify']): Extractor {
  switch (choice.kind) {
    case 'pixels':
      return pixelExtractor(choice);
    case 'descriptor':
      return photoDescriptor;
    case 'dinov2':
      return dinov2Extractor(choice, notify);
    case 'onnx':
      return ownModelExtractor(choice, notify);
  }
}
