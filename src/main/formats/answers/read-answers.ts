// The one reader of labels, the owner's and the vendor's. It knows a file by its content, whatever it is called.
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileTypeFromFile } from 'file-type';
import { checkEncoding, readDocument } from '../text/text';
import type { Answers, Hints } from './answers';
import { folderBundle, withZip } from './bundle';
import { type TaskAnswers, fitToTask } from './fit-task';
import { answersOfBundle } from './read-bundle';
import { answersOfDocument } from './read-document';

/** Of a folder whose images have been read, `images` are the paths of those that count. */
export async function readAnswers(
  location: string,
  hints: Hints = {},
  images?: string[],
): Promise<TaskAnswers> {
  if (hints.encoding !== undefined) checkEncoding(hints.encoding);
  return fitToTask(await readAsGiven(datasetOf(location), hints, images), location, hints);
}

/** YOLO's `data.yaml` stands for its folder. */
export function datasetOf(location: string): string {
  return /\.ya?ml$/i.test(location) ? dirname(location) : location;
}

async function readAsGiven(location: string, hints: Hints, images?: string[]): Promise<Answers> {
  switch (await kindOf(location)) {
    case 'folder':
      return answersOfBundle(await folderBundle(location), hints, images);
    case 'zip':
      return withZip(location, (bundle) => answersOfBundle(bundle, hints), hints.encoding);
    case 'document':
      return answersOfDocument(await readDocument(location), hints);
  }
}

export async function kindOf(location: string): Promise<'folder' | 'zip' | 'document'> {
  if ((await stat(location)).isDirectory()) return 'folder';
  return (await fileTypeFromFile(location))?.ext === 'zip' ? 'zip' : 'document';
}
