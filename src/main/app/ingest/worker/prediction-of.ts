import type { Item } from '../../../domain/items/item';
import { LEAST_BOX_SCORE, type Prediction, type ScoredObject } from '../../../domain/labels/prediction';
import { placeDrawing } from '../../../formats/boxes/place';
import type { Predicted } from '../../../formats/predictions/predicted';

/** What is less likely says nothing that selection could use. */
const KEPT = { leastChance: 0.05, fewestScores: 2, mostBoxes: 300 };

function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5;
}

/** What is kept of an entry, laid on its image. A mask is large, and kept only where it could be a pre-label. */
export function predictionOf(
  { scores, doubt, objects = [], canvas }: Predicted,
  item: Item,
  { drawsMasks }: { drawsMasks: boolean },
): Prediction | { reason: string } {
  if (!canvas) return { scores: likeliest(scores ?? []), doubt: doubt && rounded(doubt) };

  const found: ScoredObject[] = [];
  for (const { class: name, box, mask, outline, score = 1 } of objects)
    if (score >= KEPT.leastChance)
      found.push({
        class: name,
        box,
        score,
        ...(drawsMasks && score >= LEAST_BOX_SCORE && { mask, outline }),
      });
  const placed = placeDrawing(
    { objects: found.sort((a, b) => b.score - a.score).slice(0, KEPT.mostBoxes), canvas },
    item,
  );
  if ('reason' in placed) return placed;
  const best = new Map<string, number>();
  for (const { class: name, score } of placed.objects) if (!best.has(name)) best.set(name, score);
  return {
    scores: likeliest(scores ?? [...best]),
    objects: placed.objects.map(({ box: { x, y, width, height }, score, ...object }) => ({
      ...object,
      box: { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) },
      score: rounded(score),
    })),
  };
}

function likeliest(scores: Prediction['scores']): Prediction['scores'] {
  return scores
    .toSorted((a, b) => b[1] - a[1])
    .filter(([, chance], place) => place < KEPT.fewestScores || chance >= KEPT.leastChance)
    .map(([name, chance]) => [name, rounded(chance)]);
}
