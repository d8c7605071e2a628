import { sort } from 'd3-array';
import type { Work } from '../../../common/control/work';
import type { Matrix } from '../../../compute/matrix';
import type { Item } from '../../../domain/items/item';
import { loadTextEncoder } from '../../../features/siglip/encoders';
import type { Match } from '../../../selection/strategy';
import type { Project } from '../../../store/project';
import { shortlistLength } from '../hits';
import { exactScores } from './exact-scores';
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
  const map = await wordMapOf(project, work);
  const encoder = await loadTextEncoder();
  const direction = await encoder.directionOf(words).finally(() => encoder.release());
  const rows = bestRows(estimateScores(map, features, direction), items, shortlistLength(LIKELY_PICKS));
  const rowOfId = new Map(rows.map((row) => [items[row].id, row]));
  const advance = work.stage(`Looking for "${words}"`, rows.length);
  const matches: Match[] = [];
  for await (const scores of exactScores(
    rows.map((row) => items[row]),
    direction,
    project,
    work,
  )) {
    matches.push(...scores.map(([id, score]) => ({ row: rowOfId.get(id) ?? NaN, score })));
    await advance(scores.length);
  }
  return sort(matches, ({ score }) => -score);
}
