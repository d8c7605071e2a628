import type { Work } from '../../common/control/work';
import { UserError } from '../../common/messages/errors';
import { rowOf, zeros, type Matrix } from '../../compute/matrix';
import type { Item } from '../../domain/items/item';
import type { ExtractorChoice, Imported } from '../../features/choice';
import type { Extractor } from '../../features/extractor';
import { extractorFor } from '../../features/extractors';
import type { Cache } from '../../store/cache';
import type { Database } from '../../store/database';
import { fileOf, presentItems } from '../../store/items';
import type { Project } from '../../store/project';
import { allSources } from '../../store/sources';
import { notAsAdded } from '../item-file';
import { Pass } from '../reading/pass';
import { readImages } from '../reading/read-images';
import { extractorOf } from './extractor-choice';
import { importedFrom } from './feature-request';
import { importedId, importForImages } from './import-features';

const ROWS_WORTH_A_STAGE = 10_000;

/** Where the project's features come from. */
export function featureSource(
  db: Database,
  work: Work,
): { choice: ExtractorChoice; source: Extractor | Imported } {
  const choice = extractorOf(db);
  if (!choice)
    throw new UserError({ text: 'This project has no images yet. Add a pool.', remedy: 'choosePool' });
  return { choice, source: choice.kind === 'imported' ? choice : extractorFor(choice, work.notify) };
}

export function middleColumnsOf(source: Extractor | Imported): number {
  return ('id' in source && source.middleColumns) || 0;
}

/** A row for each item. Features that the cache lacks are made again from the images, or read again from their file. */
export async function featuresOf(
  items: Item[],
  source: Extractor | Imported,
  project: Project,
  work: Work,
  { withMiddle = false } = {},
): Promise<Matrix> {
  const id = 'id' in source ? source.id : importedId(source);
  const gathering = new Gathering(items, id, withMiddle ? 0 : middleColumnsOf(source));
  const lacking = await gathering.fillFrom(project.cache, work);
  if (lacking.length > 0) {
    await ('id' in source
      ? readImages(lacking.map(fileOf), new Pass(project, work, source))
      : importAgain(lacking, source, project, work));
    const [left] = await gathering.fillFrom(project.cache, work);
    if (left)
      throw 'id' in source
        ? notAsAdded(left)
        : new UserError({
            text: `${source.file} has no row for ${left.path}. Add one, or scan the folders again.`,
            remedy: 'scanAgain',
          });
  }
  return gathering.matrix;
}

async function importAgain(items: Item[], source: Imported, project: Project, work: Work): Promise<void> {
  if ((await importedFrom(source.file)).fingerprint !== source.fingerprint) {
    throw new UserError({
      text: `${source.file} has changed since it was added. Add it again.`,
      remedy: 'scanAgain',
    });
  }
  const folders = new Set(items.map(({ folder }) => folder));
  for (const root of allSources(project.db).filter(({ folder }) => folders.has(folder))) {
    const images = presentItems(project.db, root);
    await importForImages(
      source,
      { images, folder: root.folder, isPool: root.isInPool === 1 },
      project,
      work,
    );
  }
}

/** Copies the cache's rows, which come in no order, to their items' places. */
class Gathering {
  matrix = zeros(0, 0);
  /** The first row of each hash that has not come yet. */
  private readonly awaited = new Map<string, number>();
  private readonly copies: [from: number, to: number][] = [];

  constructor(
    private readonly items: Item[],
    private readonly extractor: string,
    /** How many of the last columns to leave out. */
    private readonly unwanted: number,
  ) {
    items.forEach(({ hash }, row) => {
      const first = this.awaited.get(hash);
      if (first === undefined) this.awaited.set(hash, row);
      else this.copies.push([first, row]);
    });
  }

  /** Returns the items that still have no row. */
  async fillFrom(cache: Cache, work: Work): Promise<Item[]> {
    const { items, awaited } = this;
    const advance =
      awaited.size > ROWS_WORTH_A_STAGE ? work.stage('Loading features', awaited.size) : undefined;
    for (const { hashes, features } of cache.features(this.extractor, (hash) => awaited.has(hash))) {
      if (this.matrix.rows === 0) this.matrix = zeros(items.length, features.columns - this.unwanted);
      const before = awaited.size;
      hashes.forEach((hash, place) => {
        const row = awaited.get(hash);
        if (row !== undefined && awaited.delete(hash))
          rowOf(this.matrix, row).set(rowOf(features, place).subarray(0, this.matrix.columns));
      });
      await advance?.(before - awaited.size);
    }
    for (const [from, to] of this.copies) rowOf(this.matrix, to).set(rowOf(this.matrix, from));
    return [...awaited.values()].map((row) => items[row]);
  }
}
