import { areCocoResults } from './coco-results';
import { hasImageRecords } from './image-records';

/** Whether it is a detector's output, which no reader of labels should take. */
export function arePredictions(json: unknown): boolean {
  return areCocoResults(json) || hasImageRecords(json);
}
