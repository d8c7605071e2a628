import { join } from 'node:path';
import { nameMatcher } from '../../../common/match-names';
import type { Work } from '../../../common/work';
import type { Skipped } from '../../../domain/item';
import { findingRegions, type ExtractorChoice, type Imported } from '../../../features/choice';
import { extractorFor } from '../../../features/extractors';
import { givesLabel, textsAmong } from '../../../formats/answers';
import { scanFolder } from '../../../images/scan';
import type { FeatureRequest } from '../../../sources/feature-request';
import { packagedCopies } from '../../../sources/identify';
import { importedId, importForImages } from '../../../sources/reading/import-features';
import { readImages } from '../../../sources/reading/read-images';
import type { KnownFile } from '../../../store/cache';
import type { FoundImage } from '../../../store/items';
import { Project } from '../../../store/project';
import { poolSource } from '../../../store/sources';
import { taskOf } from '../../../tasks';
import type { LabelInput } from '../locate-inputs';
import { chooseExtractor } from './choose-extractor';

export interface IndexRequest {
  project: string;
  folder: string;
  isPool: boolean;
  except?: string;
  features: FeatureRequest | ExtractorChoice;
  /** Reads just the images that a label table names, or those in a subfolder. */
  only?: { listedIn: LabelInput } | { prefix: string };
}

export interface FolderIndex {
  extractor: ExtractorChoice;
  images: FoundImage[];
  skipped: Skipped[];
}

/** Images that are ready while the pass goes on, and how many files it has left. */
export type IndexPiece = Omit<FolderIndex, 'skipped'> & { left: number };

export async function indexFolder(
  request: IndexRequest,
  work: Work,
  deliver: (piece: IndexPiece) => void,
): Promise<FolderIndex> {
  const { paths, skipped } = await listImages(request, work);
  const pathOf = new Map(paths.map((path) => [join(request.folder, path), path]));
  const files = [...pathOf.keys()];
  const found = ({ file, hash, width, height, remark }: KnownFile): FoundImage => ({
    path: pathOf.get(file) ?? file,
    hash,
    width,
    height,
    remark,
  });
  const chosen = await chooseExtractor(request.features, files, work);
  return Project.with(request.project, async (project) => {
    // A folder of labels must not change the features of a pool.
    const mayChange = request.isPool || !poolSource(project.db);
    const extractor = mayChange && taskOf(project.db).hasBoxes ? findingRegions(chosen) : chosen;
    const readings = await (extractor.kind === 'imported'
      ? readImages(files, undefined, project, work)
      : readImages(
          files,
          extractorFor(extractor, (notice) => work.notify(notice)),
          project,
          work,
          (saved, left) => deliver({ extractor, images: saved.map(found), left }),
        ));
    const index: FolderIndex = { extractor, images: [], skipped };
    readings.forEach((reading, place) => {
      if ('problem' in reading) skipped.push({ path: paths[place], reason: reading.problem });
      else index.images.push(found(reading));
    });
    return extractor.kind === 'imported' ? withRowsOf(extractor, index, request, project, work) : index;
  });
}

async function listImages(
  { project, folder, except, only }: IndexRequest,
  work: Work,
): Promise<{ paths: string[]; skipped: Skipped[] }> {
  const advance = work.stage('Looking for images');
  const all: string[] = [];
  const skipped: Skipped[] = [];
  for await (const { path, problem } of scanFolder(folder, except)) {
    if (problem) skipped.push({ path, reason: problem });
    else all.push(path);
    await advance();
  }
  const copies = await Project.with(project, ({ db }) => packagedCopies(db, all));
  for (const path of copies)
    skipped.push({
      path,
      reason: 'It is a copy that this project sent out. If its folder is its label, receive the folders.',
    });
  const paths = all.filter((path) => !copies.has(path));
  if (!only) return { paths, skipped };
  if ('prefix' in only) return { paths: paths.filter((path) => path.startsWith(only.prefix)), skipped };
  const { readInput } = await import('./read-labels');
  const { answers: rows } = await Project.with(project, ({ db }) => readInput(db, only.listedIn));
  const named = rows
    .flatMap((row) => (givesLabel(row) ? textsAmong(row.names[0], row.fallback) : []))
    .flatMap(
      nameMatcher(
        paths.map((path) => ({ path })),
        folder,
      ),
    );
  return { paths: [...new Set(named.map(({ path }) => path))], skipped };
}

/** An image with no row cannot be ranked, so it is skipped. */
async function withRowsOf(
  source: Imported,
  index: FolderIndex,
  { folder, isPool }: IndexRequest,
  project: Project,
  work: Work,
): Promise<FolderIndex> {
  const cached = project.cache.hashesWithFeatures(importedId(source));
  if (index.images.every(({ hash }) => cached.has(hash))) return index;
  const lacking = new Set(
    await importForImages(source, { images: index.images, folder, isPool }, project, work),
  );
  return {
    ...index,
    images: index.images.filter((image) => !lacking.has(image)),
    skipped: [
      ...[...lacking].map(({ path }) => ({ path, reason: `${source.file} has no row with its name.` })),
      ...index.skipped,
    ],
  };
}
