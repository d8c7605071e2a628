// Output that has a record for each image, and so can be read one record at a time.
import { isAbsoluteAnywhere } from '../../common/files/foreign-paths';
import { readSource, type FileSource, type ParsedDocument, parsed } from '../files/document';
import { darknetResults } from '../yolo/darknet-results';
import { detectionList, megaDetector } from './megadetector';
import type { PredictedImages, RecordFormat, RecordReader } from './predicted';
import type { IsClass } from './species';
import { speciesNet } from './speciesnet';

const FORMATS = [megaDetector, detectionList, speciesNet, darknetResults];

function listIn(json: unknown, { key }: RecordFormat): unknown[] {
  const list: unknown = key === undefined ? json : json instanceof Object && Reflect.get(json, key);
  return Array.isArray(list) ? list : [];
}

export function hasImageRecords(json: unknown): boolean {
  return FORMATS.some((format) => format.owns(listIn(json, format)[0]));
}

/**
 * Gives back the document if it is of no such format. A large file is read twice and never held, since the names of
 * its classes may follow its images.
 */
export async function readImageRecords(
  source: FileSource,
  isClass: IsClass,
): Promise<PredictedImages | ParsedDocument> {
  const found: { format?: RecordFormat; reader?: RecordReader } = {};
  const absolutePaths: string[] = [];
  function survey(record: unknown, key?: string): boolean {
    found.format ??= FORMATS.find((format) => format.key === key && format.owns(record));
    if (!found.format || found.format.key !== key) return false;
    const name: unknown = Reflect.get(Object(record) as object, found.format.nameKey);
    if (typeof name === 'string' && isAbsoluteAnywhere(name)) absolutePaths.push(name);
    (found.reader ??= found.format.reader()).survey?.(record);
    return true;
  }
  const file = parsed(await readSource(source, survey));
  const wasStreamed = found.format !== undefined;
  const json = file.json?.length === 1 ? file.json[0] : file.json;
  const own = wasStreamed ? undefined : FORMATS.find((format) => format.owns(listIn(json, format)[0]));
  const held = own ? listIn(json, own) : [];
  for (const record of held) survey(record, own?.key);
  if (!found.format || !found.reader) return file;

  const { key: listKey, title } = found.format;
  const { entriesOf, ...about } = found.reader.start(json, isClass);
  const more: PredictedImages['more'] = async (take) => {
    await readSource(source, (record, key) => {
      if (key === listKey) entriesOf(record).forEach(take);
      return true;
    });
  };
  return {
    ...about,
    format: title,
    entries: held.flatMap(entriesOf),
    ...(wasStreamed && { more, absolutePaths }),
  };
}
