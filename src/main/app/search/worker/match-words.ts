import { sort } from 'd3-array';
import type { Work } from '../../../common/control/work';
import { dot, type Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { loadTextEncoder } from '../../../features/siglip/encoders';
import { requireWords } from '../../../features/siglip/words';
import type { Match } from '../../../selection/strategy';
import type { Project } from '../../../store/project';
import { shortlistLength } from '../hits';
import { withDirections } from './exact-scores';
import { wordMapOf } from './fit-word-map';
import { bestRows, estimateScores } from './word-map';

/** How many picks a search for a wanted class is to be good for. */
const LIKELY_PICKS = 100;

/** For a strategy: the rows of distinct `items` that match the words best, with their exact scores. */
export async function matchWords(
  words: string,
  { items, features }: { items: Item[]; features: Matrix },
  project: Project,
  work: Work,
): Promise<Match[]> {
  requireWords(words);
  const map = await wordMapOf(project, work);
  const encoder = await loadTextEncoder();
  const direction = await encoder.directionOf(words, work.notify).finally(() => encoder.release());
  const rows = bestRows(estimateScores(map, features, direction), items, shortlistLength(LIKELY_PICKS));
  const shortlist = rows.map((row) => ({ ...items[row], row }));
  const advance = work.stage(`Looking for "${words}"`, rows.length);
  const matches: Match[] = [];
  for await (const seen of withDirections(shortlist, project, work)) {
    matches.push(...seen.map(({ item, direction: own }) => ({ row: item.row, score: dot(own, direction) })));
    await advance(seen.length);
  }
  return sort(matches, ({ score }) => -score);
}
