import type { Item } from '../../../domain/items/item';
import type { Prediction, ScoredObject } from '../../../domain/labels/prediction';
import { placeDrawing } from '../../../formats/boxes/place';
import type { Predicted } from '../../../formats/predictions/predicted';

/** What is less likely says nothing that selection could use. */
const KEPT = { leastChance: 0.05, fewestScores: 2, mostBoxes: 300 };

function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5;
}

/** What is kept of an entry, laid on its image. */
export function predictionOf(
  { scores, doubt, objects = [], canvas }: Predicted,
  item: Item,
): Prediction | { reason: string } {
  if (!canvas) return { scores: likeliest(scores ?? []), doubt: doubt && rounded(doubt) };

  const found: ScoredObject[] = [];
  for (const { class: name, box, score = 1 } of objects)
    if (score >= KEPT.leastChance) found.push({ class: name, box, score });
  const placed = placeDrawing(
    { objects: found.sort((a, b) => b.score - a.score).slice(0, KEPT.mostBoxes), canvas },
    item,
  );
  if ('reason' in placed) return placed;
  const best = new Map<string, number>();
  for (const { class: name, score } of placed.objects) if (!best.has(name)) best.set(name, score);
  return {
    scores: likeliest(scores ?? [...best]),
    objects: placed.objects.map(({ class: name, box: { x, y, width, height }, score }) => ({
      class: name,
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
