import { stat } from 'node:fs/promises';
import { fileTypeFromFile } from 'file-type';
import { firstLine, messageOf, UserError } from '../common/errors';
import type { Answers } from './answers';
import { folderBundle, withZip, type Bundle } from './bundle';
import { readFiftyOne } from './fiftyone';
import { readText } from './text';
import { readCvatBundle, readCvatXml, readSortedImages } from './vendors/cvat';
import { readGroundTruth } from './vendors/ground-truth';
import { readLabelStudio } from './vendors/label-studio';
import { readSheet } from './vendors/sheet';

/** Recognises a file of labels by its content, whatever it is called. */
export async function readAnswers(file: string): Promise<Answers> {
  if ((await stat(file)).isDirectory()) return readBundle(await folderBundle(file));
  const kind = (await fileTypeFromFile(file))?.ext;
  if (kind === 'zip') return withZip(file, readBundle);
  if (kind === 'xlsx') return readSheet(file);

  const text = (await readText(file)).trim();
  if (text === '') throw new UserError(`${file} is empty. Download or save it again.`);
  if (/^<(\?xml|annotations)/.test(text)) return readCvatXml(text, file);
  if (!/^(\[\s*[{\]]|\{\s*")/.test(text)) return readSheet(file);
  const values = jsonValuesIn(text, file);
  const answers = readLabelStudio(values[0]) ?? readGroundTruth(values.flat()) ?? readFiftyOne(values[0]);
  if (!answers)
    throw new UserError(
      `${file} is JSON, but not labels from Label Studio, Ground Truth or FiftyOne. Export it as one of those, or as CSV.`,
    );
  return answers;
}

async function readBundle(bundle: Bundle): Promise<Answers> {
  return (await readCvatBundle(bundle)) ?? readSortedImages(bundle.paths);
}

/** One document, or one on each line. */
function jsonValuesIn(text: string, file: string): unknown[] {
  const documents = /^\{[^\n]*\}[ \t]*\n\s*\{/.test(text)
    ? text.split('\n').filter((line) => line.trim())
    : [text];
  try {
    return documents.map((document): unknown => JSON.parse(document));
  } catch (error) {
    throw new UserError(`${file} is not whole JSON (${firstLine(messageOf(error))}). Download it again.`);
  }
}
