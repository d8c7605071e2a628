import type { Prediction, ScoredBox } from '../../domain/prediction';
import type { Answer, Answers, Drawing } from '../answers';
import type { Coco } from '../boxes/coco';
import type { YoloNames } from '../boxes/yolo-names';

/** What a model said of one image, before that is found in the pool. */
export interface Predicted extends Pick<Answer, 'names' | 'fallback'>, Partial<Omit<Prediction, 'boxes'>> {
  drawing?: Drawing<ScoredBox>;
}

export interface PredictedImages extends Omit<Answers, 'answers' | 'task'> {
  entries: Predicted[];
}

/** What the numbers in a detector's output stand for, as the dataset that it ran on has them. */
export interface Numbering {
  coco?: Coco;
  yolo?: YoloNames;
}
