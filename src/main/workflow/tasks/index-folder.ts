import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pMap, { pMapSkip } from 'p-map';
import type { Work } from '../../common/work';
import { seeded, shuffled } from '../../compute/random';
import { chooseBuiltin, extractorFor, type ExtractorChoice } from '../../features/choice';
import { decode } from '../../images/decode';
import type { Pixels } from '../../images/pixels';
import { scanFolder } from '../../images/scan';
import type { FoundImage } from '../../store/items';
import { Project } from '../../store/project';
import type { Skipped } from '../../store/roots';
import { CONCURRENCY, readImages } from './read-images';

export interface IndexRequest {
  project: string;
  folder: string;
  except?: string;
  /** Chosen from the images when there is none. */
  extractor?: ExtractorChoice;
}

export interface FolderIndex {
  extractor: ExtractorChoice;
  images: FoundImage[];
  skipped: Skipped[];
}

const SAMPLE_SIZE = 32;

export async function indexFolder(request: IndexRequest, work: Work): Promise<FolderIndex> {
  const advance = work.stage('Looking for images');
  const paths: string[] = [];
  const skipped: Skipped[] = [];
  for await (const { path, problem } of scanFolder(request.folder, request.except)) {
    if (problem) skipped.push({ path, reason: problem });
    else paths.push(path);
    await advance();
  }

  const files = paths.map((path) => join(request.folder, path));
  const extractor = request.extractor ?? chooseBuiltin(await decodeSample(files));
  const readings = await Project.with(request.project, ({ cache }) =>
    readImages(files, extractorFor(extractor), cache, work),
  );

  const images: FoundImage[] = [];
  readings.forEach((reading, place) => {
    const path = paths[place];
    if ('problem' in reading) skipped.push({ path, reason: reading.problem });
    else images.push({ path, hash: reading.hash, width: reading.width, height: reading.height });
  });
  return { extractor, images, skipped };
}

function decodeSample(files: string[]): Promise<Pixels[]> {
  const sample = shuffled(files, seeded(0, 'extractor sample')).slice(0, SAMPLE_SIZE);
  // What cannot be read is reported by the pass that follows.
  const pixelsOf = (file: string): Promise<Pixels | typeof pMapSkip> =>
    readFile(file)
      .then(decode)
      .then(
        ({ pixels }) => pixels,
        () => pMapSkip,
      );
  return pMap(sample, pixelsOf, { concurrency: CONCURRENCY });
}
