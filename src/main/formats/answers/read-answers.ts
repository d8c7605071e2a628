// The one reader of labels, the owner's and the vendor's. It knows a file by its content, whatever it is called.
import { dirname } from 'node:path';
import iconv from 'iconv-lite';
import { UserError } from '../../common/messages/errors';
import { isBundle, withBundle } from '../files/bundle';
import { readDocument } from '../files/document';
import type { Answers, Hints } from './answers';
import { answersOfBundle } from './read-bundle';
import { answersOfDocument } from './readers';

/** Of a folder whose images have been read, `images` are the paths of those that count. */
export async function readAnswers(given: string, hints: Hints = {}, images?: string[]): Promise<Answers> {
  const { encoding } = hints;
  if (encoding !== undefined && !iconv.encodingExists(encoding))
    throw new UserError(
      `There is no encoding "${String(encoding)}". Give one such as windows-1252, shift_jis or macintosh.`,
    );
  // YOLO's `data.yaml` stands for its folder.
  const location = /\.ya?ml$/i.test(given) ? dirname(given) : given;
  return (await isBundle(location))
    ? withBundle(location, (bundle) => answersOfBundle(bundle, hints, images), encoding)
    : answersOfDocument(await readDocument(location, encoding), hints);
}
