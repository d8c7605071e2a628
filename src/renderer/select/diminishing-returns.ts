export interface CurvePoint {
  /** What has been spent, in any unit. */
  spent: number;
  utility: number;
}

/** Spending has stopped helping once it buys less than this share of what it bought on average before. */
const DIMINISHED = 1 / 3;
/** Single picks are too uneven to judge by. */
const SHORTEST_STRETCH = 20;
const STRETCH_SHARE = 0.2;

/** The place of the first point after which that holds to the end, as far as the curve can tell. */
export function diminishingPoint(points: CurvePoint[]): number | undefined {
  const slope = (from: CurvePoint, to: CurvePoint): number =>
    (to.utility - from.utility) / (to.spent - from.spent);
  let found: number | undefined;
  for (let place = SHORTEST_STRETCH; ; place++) {
    const ahead = points.at(place + Math.max(SHORTEST_STRETCH, Math.round(STRETCH_SHARE * place)));
    if (!ahead) return found;
    const diminished = slope(points[place], ahead) < DIMINISHED * slope(points[0], points[place]);
    found = diminished ? (found ?? place) : undefined;
  }
}
