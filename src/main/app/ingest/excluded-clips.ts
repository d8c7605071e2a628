import { groups } from 'd3-array';
import { count } from '../../common/messages/words';
import { wholeFileOf } from '../../domain/items/frame';
import { pagesByFile } from '../../domain/items/page';
import { addDecisions } from '../../store/acts';
import { inTransaction, type Database } from '../../store/database';
import { neverSent } from '../../store/decisions';
import { fileOf, idSpan, poolFrames, poolPages } from '../../store/items';

/**
 * Runs a scan. A clip whose frames were all excluded stays so, though the scan takes other frames from it. So does a
 * TIFF that turns out to have more pages.
 */
export async function keepingClipsExcluded<Result>(
  db: Database,
  scan: () => Promise<Result>,
): Promise<Result> {
  const before = neverSent(db);
  if (before.size === 0) return scan();
  const ofExcludedClips = new Set(
    framesByClip(db)
      .filter((ids) => ids.every((id) => before.has(id)))
      .flat(),
  );
  const firstNew = idSpan(db);
  try {
    return await scan();
  } finally {
    const frames = framesByClip(db)
      .filter((ids) => ids.some((id) => ofExcludedClips.has(id)))
      .flatMap((ids) => ids.filter((id) => !before.has(id)));
    exclude(db, frames, `Never send ${count(frames.length, 'new frame')} of excluded clips`);
    const pages = pagesByFile(poolPages(db)).flatMap((own) => {
      const known = own.filter(({ id }) => id < firstNew);
      const wasExcluded = known.length > 0 && known.every(({ id }) => before.has(id));
      return wasExcluded ? own.flatMap(({ id }) => (id < firstNew ? [] : id)) : [];
    });
    exclude(db, pages, `Never send ${count(pages.length, 'new page')} of excluded files`);
  }
}

function exclude(db: Database, ids: number[], summary: string): void {
  if (ids.length > 0)
    inTransaction(db, () =>
      addDecisions(
        db,
        summary,
        ids.map((id) => [id, 'exclude']),
      ),
    );
}

function framesByClip(db: Database): number[][] {
  return groups(poolFrames(db), (frame) => wholeFileOf(fileOf(frame))).map(([, frames]) =>
    frames.map(({ id }) => id),
  );
}
