import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { sum } from 'd3-array';
import { extractorOf, switchExtractor } from '../../sources/features/extractor-choice';
import { importedFrom } from '../../sources/features/feature-request';
import type { RowChanges } from '../../sources/features/import-features';
import { rowImport } from '../../sources/routines';
import { rowItem } from '../../sources/row-item';
import { inTransaction } from '../../store/database';
import { applyItemChanges, setMissing } from '../../store/items';
import type { Project } from '../../store/project';
import { countUnread, recordUnread } from '../../store/settings';
import { ensureSource, NO_FOLDER, hasRows, setPool } from '../../store/sources';
import type { Job } from '../../worker/routine';

/**
 * Makes the rows of a features file the pool. They are saved piece by piece, so that the engine goes on answering.
 * A first import joins the pool at its end, and any that is stopped goes on when it is asked for again.
 */
export async function addRows(project: Project, file: string, job: Job): Promise<void> {
  const { db } = project;
  const extractor = await importedFrom(file);
  if (isDeepStrictEqual(extractor, extractorOf(db)) && countUnread(db) === 0) return;

  const pieces: RowChanges[] = [];
  await job.run(rowImport, { project: project.folder, source: extractor }, (piece) => pieces.push(piece));

  const sizeOf = ({ gone, back, added }: RowChanges): number => gone.length + back.length + added.length;
  let left = sum(pieces, sizeOf);
  const advance = job.stage('Saving the items', left);
  for (const piece of pieces) {
    left -= sizeOf(piece);
    inTransaction(db, () => {
      const changes = { added: piece.added.map(rowItem), updated: [], missing: piece.gone };
      applyItemChanges(db, ensureSource(db, NO_FOLDER), changes);
      setMissing(db, piece.back, false);
      if (!hasRows(db)) return;
      switchExtractor(db, extractor);
      recordUnread(db, left);
    });
    await advance(sizeOf(piece));
    await setImmediate();
  }
  inTransaction(db, () => {
    setPool(db, [NO_FOLDER]);
    switchExtractor(db, extractor);
    recordUnread(db, 0);
  });
}
