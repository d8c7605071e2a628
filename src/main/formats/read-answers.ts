// The one reader of labels, the owner's and the vendor's. It knows a file by its content, whatever it is called.
import { stat } from 'node:fs/promises';
import { fileTypeFromFile } from 'file-type';
import type { Answers, Hints } from './answers';
import { folderBundle, withZip } from './bundle';
import { answersOfBundle } from './read-bundle';
import { answersOfDocument } from './read-document';
import { checkEncoding, readDocument } from './text';

/** Of a folder whose images have been read, `images` are the paths of those that count. */
export async function readAnswers(location: string, hints: Hints = {}, images?: string[]): Promise<Answers> {
  if (hints.encoding !== undefined) checkEncoding(hints.encoding);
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
