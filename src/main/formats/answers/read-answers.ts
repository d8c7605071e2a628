// The one reader of labels, the owner's and the vendor's. It knows a file by its content, whatever it is called.
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import iconv from 'iconv-lite';
import { UserError } from '../../common/messages/errors';
import { someOf } from '../../common/messages/words';
import { readCamtrapFile } from '../camtrap-dp/package';
import { isBundle, withBundle, type Bundle } from '../files/bundle';
import { readDocument } from '../files/document';
import { yoloDatasetOf } from '../yolo/labels';
import { isSettingsName } from '../yolo/settings';
import type { Answers, Hints } from './answers';
import { findMasks } from './masks-by-look';
import { answersOfBundle } from './read-bundle';
import { answersOfDocument } from './readers';

/** Of a folder whose images have been read, `images` are the paths of those that count. */
export async function readAnswers(given: string, hints: Hints = {}, images?: string[]): Promise<Answers> {
  const { encoding } = hints;
  if (encoding !== undefined && !iconv.encodingExists(encoding))
    throw new UserError(
      `There is no encoding "${String(encoding)}". Give one such as windows-1252, shift_jis or macintosh.`,
    );
  if (isSettingsName(given)) return answersOfDataset(given, hints, images);
  if (await isBundle(given))
    return withBundle(given, (bundle) => answersOfBundle(bundle, hints, images), encoding);
  const document = await readDocument(given, encoding);
  return (await readCamtrapFile(document, hints)) ?? answersOfDocument(document, hints);
}

/** YOLO's settings stand for the splits that they name, or else for their folder. */
async function answersOfDataset(file: string, hints: Hints, images?: string[]): Promise<Answers> {
  const { folder, settings, has } = await yoloDatasetOf(file);
  async function read(bundle: Bundle): Promise<Answers> {
    const own = await answersOfBundle(
      { ...bundle, paths: bundle.paths.filter(has) },
      { ...hints, yolo: settings },
      images?.filter(has),
    );
    const others = bundle.paths.filter((path) => !has(path) && /(^|\/)labels\/.*\.txt$/.test(path));
    if (others.length === 0) return own;
    const reason = `It is in no split of ${basename(file)}.`;
    return { ...own, unused: [...(own.unused ?? []), { what: someOf(others), reason }] };
  }
  return withBundle(folder, read, hints.encoding);
}

/** Of the images in a folder of labels, those that the labels `readFrom` there are about. Masks are none. */
export async function labeledAmong(
  images: string[],
  readFrom: string,
  { classes }: Hints,
): Promise<string[]> {
  const dataset = isSettingsName(readFrom) ? await yoloDatasetOf(readFrom) : undefined;
  const own = dataset ? images.filter(dataset.has) : images;
  const masks = await findMasks(own, (path) => readFile(join(dataset?.folder ?? readFrom, path)), {
    classes,
  });
  return own.filter((path) => !masks.has(path));
}
