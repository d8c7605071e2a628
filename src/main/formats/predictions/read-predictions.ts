import { join } from 'node:path';
import { once } from '../../common/control/once';
import { UserError } from '../../common/messages/errors';
import { straysAmong } from '../answers/other-files';
import { CocoLists } from '../boxes/coco';
import type { DatasetClass } from '../datasets/dataset';
import { isBundle, withBundle } from '../files/bundle';
import { parsed, readSource, sourceAt, type FileSource, type ParsedDocument } from '../files/document';
import { labelGridsIn } from '../label-tables/grids';
import type { TaskFormats } from '../task-formats';
import { yoloPredictions } from '../yolo/predictions';
import { readCocoResults } from './coco-results';
import { readImageRecords } from './image-records';
import { numberingAmong, numberingBeside, numberingOf, type Numberings } from './numbering';
import type { PredictedImages } from './predicted';
import { readScoreTable } from './score-table';
import type { IsClass } from './species';

/** What may say what a model's numbers and names stand for. */
export interface ProjectNames {
  /** Its folders and files of labels. */
  labels: string[];
  exported: DatasetClass[];
  isClass?: IsClass;
}

const DOCUMENT = /\.(jsonl?|ndjson|csv|tsv|xlsx)$/i;

/** Gives each file of a folder or an archive in its turn, and a folder of YOLO text as one. */
export async function readPredictions(
  location: string,
  task: TaskFormats,
  { labels, exported, isClass = () => false }: ProjectNames,
  use: (read: PredictedImages) => Promise<void>,
): Promise<void> {
  const numberingFor = (output: string) =>
    once(async (): Promise<Numberings> => ({
      beside: await numberingBeside(output),
      exported: numberingOf(exported),
      ofLabels: await numberingAmong(labels),
    }));
  async function detections(source: FileSource, numbering: () => Promise<Numberings>) {
    const read = await readImageRecords(source, isClass);
    if ('entries' in read) return read;
    return (read.json && (await readCocoResults(read.json[0], numbering))) ?? read;
  }
  if (!(await isBundle(location))) {
    const read = await detections(await sourceAt(location), numberingFor(location));
    return use('entries' in read ? read : scoresIn(read, task));
  }

  return withBundle(location, async (bundle) => {
    const documents = bundle.paths.filter((path) => DOCUMENT.test(path));
    const hasText = documents.length === 0 || bundle.paths.some((path) => /\.txt$/i.test(path));
    const yolo =
      hasText && (await yoloPredictions(bundle, location, await numberingFor(location)()).catch(refusal));
    if (yolo && !(yolo instanceof UserError)) return use(yolo);

    const numbering = numberingFor(
      bundle.folder && documents.length > 0 ? join(location, documents[0]) : location,
    );
    const left = new Map<string, string>();
    let used = 0;
    async function useEach(
      paths: string[],
      read: (source: FileSource) => Promise<PredictedImages | undefined>,
    ) {
      for (const path of paths) {
        const found = await bundle.sourceOf(path).then(read).catch(refusal);
        if (found instanceof UserError) left.set(path, found.message);
        else left.delete(path);
        if (found && !(found instanceof UserError)) await use(found).then(() => used++);
      }
    }
    await useEach(documents, async (source) => {
      const read = await detections(source, numbering);
      if ('entries' in read) return read;
      // A dataset's own file names the numbers of the others.
      if (CocoLists.safeParse(read.json?.[0]).success) return undefined;
      throw new UserError("It has no detector's output, as the files beside it have.");
    });
    // Any table may have numbers, so one counts only where there are no detections, and one with a single score last.
    for (const mayBeSingle of [false, true])
      if (used === 0)
        await useEach([...left.keys()], async (source) => {
          const read = scoresIn(parsed(await readSource(source)), task);
          if (mayBeSingle || !read.entries.some(({ doubt }) => doubt !== undefined)) return read;
          throw new UserError('It has one number for each image, and the tables beside it say more.');
        });
    if (used === 0) throw yolo || new UserError([...left.values()].at(0) ?? noPredictionsIn(location));
    const strays = straysAmong(bundle.paths.filter((path) => !DOCUMENT.test(path)));
    await use({
      format: '',
      entries: [],
      unused: [...left].map(([what, reason]) => ({ what, reason })).concat(strays),
    });
  });
}

function refusal(error: unknown): UserError {
  if (error instanceof UserError) return error;
  throw error;
}

function noPredictionsIn(name: string): string {
  return `${name} has no predictions. Give COCO results, YOLO text with confidences, the JSON of MegaDetector or SpeciesNet, or a table of paths and scores.`;
}

function scoresIn(file: ParsedDocument, task: TaskFormats): PredictedImages {
  const [grid] = file.xml ? [] : labelGridsIn(file, {});
  if (!grid) throw new UserError(noPredictionsIn(file.name));
  return readScoreTable(grid, file.name, task);
}
