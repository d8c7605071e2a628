import type { Prediction } from '../../domain/labels/prediction';
import type { Answer, Answers } from '../answers/answers';
import type { Drawing } from '../boxes/place';

/** What a model said of one image, before that is found in the pool. */
export interface Predicted
  extends
    Pick<Answer, 'names' | 'fallback' | 'unread'>,
    Partial<Drawing>,
    Partial<Omit<Prediction, 'objects'>> {
  /** If it names an image of our own COCO export by its id. */
  itemId?: number;
}

export interface PredictedImages extends Pick<Answers, 'format' | 'details' | 'warnings' | 'unused'> {
  entries: Predicted[];
}
