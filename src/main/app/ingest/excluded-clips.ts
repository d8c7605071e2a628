import { groups } from 'd3-array';
import { count } from '../../common/messages/words';
import { wholeFileOf } from '../../domain/items/frame';
import { addDecisions } from '../../store/acts';
import { inTransaction, type Database } from '../../store/database';
import { neverSent } from '../../store/decisions';
import { fileOf, poolFrames } from '../../store/items';

/** Runs a scan. A clip whose frames were all excluded stays so, though the scan takes other frames from it. */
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
  try {
    return await scan();
  } finally {
    const added = framesByClip(db)
      .filter((ids) => ids.some((id) => ofExcludedClips.has(id)))
      .flatMap((ids) => ids.filter((id) => !before.has(id)));
    if (added.length > 0)
      inTransaction(db, () =>
        addDecisions(
          db,
          `Never send ${count(added.length, 'new frame')} of excluded clips`,
          added.map((id) => [id, 'exclude']),
        ),
      );
  }
}

function framesByClip(db: Database): number[][] {
  return groups(poolFrames(db), (frame) => wholeFileOf(fileOf(frame))).map(([, frames]) =>
    frames.map(({ id }) => id),
  );
}
