import { mean } from 'd3-array';
import type { Booster } from '../../boxes/learning/cover';

/** A model of fewer labels doubts everything. */
const FEWEST_LABELS = 20;
/** The model takes half a second for an image, so it looks at no more. */
const SHORTLIST = 200;

/** By the segmenter's doubt. It looks at the first picks, and any other image counts as the average of those. */
export const doubtBoosts: Booster = async (picks, objects, images) => {
  if (objects.boxes.length < FEWEST_LABELS || !objects.doubts) return undefined;
  const rows: number[] = [];
  for (const { index } of picks) if (rows.push(index) === SHORTLIST) break;
  const doubts = await objects.doubts(rows);
  const usual = mean(doubts ?? []);
  if (!doubts || !usual) return undefined;
  const boosts = new Float32Array(images).fill(1);
  rows.forEach((row, place) => (boosts[row] = doubts[place] / usual));
  return boosts;
};
