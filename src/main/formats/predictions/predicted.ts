import type { ZodError } from 'zod';
import type { Prediction } from '../../domain/labels/prediction';
import type { Answer, Answers } from '../answers/answers';
import type { Drawing } from '../boxes/place';
import type { IsClass } from './species';

/** What a model said of one image, before that is found in the pool. */
export interface Predicted
  extends
    Pick<Answer, 'names' | 'fallback' | 'frame' | 'unread'>,
    Partial<Drawing>,
    Partial<Omit<Prediction, 'objects'>> {
  /** If it names an image of our own COCO export by its id. */
  itemId?: number;
}

export interface PredictedImages extends Pick<Answers, 'format' | 'details' | 'warnings' | 'unused'> {
  entries: Predicted[];
  /** Reads the entries of a file that is too large to hold. */
  more?: (take: (entry: Predicted) => void) => Promise<void>;
  /** The absolute paths among those, which match another machine's folders only if all bear that out. */
  absolutePaths?: string[];
}

/** A format of JSON that has a list with a record for each image. */
export interface RecordFormat {
  title: string;
  /** Of that list, unless it is the whole file. */
  key?: string;
  /** Where a record names its image. */
  nameKey: string;
  owns(record: unknown): boolean;
  reader(): RecordReader;
}

/** Of one file. */
export interface RecordReader {
  /** Sees every record before any is read. */
  survey?(record: unknown): void;
  /** `json` is the file, perhaps without its records. */
  start(
    json: unknown,
    isClass: IsClass,
  ): Pick<PredictedImages, 'warnings' | 'unused'> & { entriesOf: (record: unknown) => Predicted[] };
}

export function hasKeys(record: unknown, ...keys: string[]): boolean {
  return record instanceof Object && keys.every((key) => key in record);
}

/** `nameKey` is where a record names its image. */
export function faultyRecord(
  record: unknown,
  nameKey: string,
  { issues: [{ path, message }] }: ZodError,
): Predicted {
  const name: unknown = Reflect.get(Object(record) as object, nameKey);
  return {
    names: [typeof name === 'string' ? name : ''],
    unread: `It has a fault at ${path.join('.')} (${message}).`,
  };
}
