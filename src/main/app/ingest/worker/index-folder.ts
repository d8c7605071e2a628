import { join, sep } from 'node:path';
import { taskOf } from '../../../../tasks';
import type { Work } from '../../../common/control/work';
import { matcherAnywhere } from '../../../common/files/foreign-paths';
import type { ExtractorChoice, Imported } from '../../../features/choice';
import { extractorFor } from '../../../features/extractors';
import { textsAmong } from '../../../formats/answers/answers';
import { scanFolder } from '../../../images/scan';
import type { FeatureRequest } from '../../../sources/features/feature-request';
import { importedId, importForImages } from '../../../sources/features/import-features';
import { packagedCopies } from '../../../sources/identify';
import { Pass } from '../../../sources/reading/pass';
import { readFiles } from '../../../sources/reading/read-files';
import type { KnownFile } from '../../../store/cache';
import type { FoundImage } from '../../../store/items';
import type { Project } from '../../../store/project';
import { poolFolders, poolSources, type SkippedFile } from '../../../store/sources';
import type { LabelInput } from '../locate-inputs';
import { chooseExtractor } from './choose-extractor';

export interface IndexRequest {
  folder: string;
  isPool: boolean;
  /** What a folder of labels is read from. */
  readFrom?: string;
  features: FeatureRequest | ExtractorChoice;
  /** Reads just the images that a label table names, or those in a subfolder. */
  only?: { listedIn: LabelInput } | { prefix: string };
}

export interface FolderIndex {
  extractor: ExtractorChoice;
  images: FoundImage[];
  skipped: SkippedFile[];
}

/** Images that are ready while the pass goes on, and how many files it has left. */
export type IndexPiece = Omit<FolderIndex, 'skipped'> & { left: number };

export async function indexFolder(
  project: Project,
  request: IndexRequest,
  work: Work,
  deliver: (piece: IndexPiece) => void,
): Promise<FolderIndex> {
  const { db } = project;
  const { paths, clips, skipped } = await listImages(project, request, work);
  const root = join(request.folder, sep);
  const [files, clipFiles] = [paths, clips].map((some) => some.map((path) => join(root, path)));
  const pathOf = (file: string): string => file.slice(root.length).replaceAll(sep, '/');
  function found({ file, hash, width, height, remark, capture }: KnownFile): FoundImage {
    return { path: pathOf(file), hash, width, height, remark, capture };
  }
  const chosen = await chooseExtractor(request.features, files, work);
  // A folder of labels must not change the features of a pool.
  const mayChange = request.isPool || poolSources(db).length === 0;
  const extractor = (mayChange && taskOf(db).features?.inPlaceOf(chosen)) || chosen;
  const onSaved: Pass['onSaved'] = (saved, left) => deliver({ extractor, images: saved.map(found), left });
  // With imported features, an image joins the pool only once it is known to have a row.
  const pass =
    extractor.kind === 'imported'
      ? new Pass(project, work)
      : new Pass(project, work, extractorFor(extractor, work.notify), onSaved);
  const readings = await readFiles({ files, clips: clipFiles, isPool: request.isPool }, pass);
  const index: FolderIndex = { extractor, images: [], skipped };
  for (const reading of readings) {
    if ('problem' in reading) skipped.push({ path: pathOf(reading.file), reason: reading.problem });
    else index.images.push(found(reading));
  }
  return extractor.kind === 'imported' ? withRowsOf(extractor, index, request, project, work) : index;
}

async function listImages(
  project: Project,
  { folder, isPool, readFrom, only }: IndexRequest,
  work: Work,
): Promise<{ paths: string[]; clips: string[]; skipped: SkippedFile[] }> {
  const { db } = project;
  const advance = work.stage('Looking for images');
  const all: string[] = [];
  const skipped: SkippedFile[] = [];
  const clips: string[] = [];
  for await (const { path, problem, isClip } of scanFolder(folder, isPool ? [] : poolFolders(db))) {
    if (isClip && isPool) clips.push(path);
    else if (problem) skipped.push({ path, reason: problem });
    else all.push(path);
    await advance();
  }
  const copies = packagedCopies(db, all);
  for (const path of copies)
    skipped.push({
      path,
      reason: 'It is a copy that this project sent out. If its folder is its label, receive the folders.',
    });
  const paths = all.filter((path) => !copies.has(path));
  if (readFrom !== undefined) {
    const { labeledIn } = await import('./read-labels');
    return { paths: await labeledIn(project, readFrom, paths), clips, skipped };
  }
  if (!only) return { paths, clips, skipped };
  if ('prefix' in only)
    return { paths: paths.filter((path) => path.startsWith(only.prefix)), clips: [], skipped };
  const { readInput } = await import('./read-labels');
  const { answers: rows } = await readInput(project, { input: only.listedIn }, work);
  const images = paths.map((path) => ({ path }));
  const named = rows
    .flatMap((row) => (row.label ? textsAmong(row.names[0], row.fallback) : []))
    .flatMap(matcherAnywhere(images, () => rows.flatMap(({ names }) => names.slice(0, 1)), folder));
  return { paths: [...new Set(named.map(({ path }) => path))], clips: [], skipped };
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
