/** Each item's distance to the nearest pick, brought up to date only for the items that are asked about. */
export class NearestPick {
  private readonly picks: number[] = [];
  /** How many picks each item has been compared with. */
  private readonly compared: Uint32Array;

  constructor(
    /** Bounds from above, at first the distances to what is covered already. */
    readonly bounds: Float32Array,
    /** It may stop counting once it has passed `enough`. */
    private readonly between: (a: number, b: number, enough: number) => number,
  ) {
    this.compared = new Uint32Array(bounds.length);
  }

  add(pick: number): void {
    this.picks.push(pick);
  }

  /** The true distance, or a bound on it if that is below `floor` already. */
  refresh(item: number, floor: number): number {
    const { bounds, compared, picks } = this;
    while (compared[item] < picks.length && bounds[item] >= floor) {
      bounds[item] = Math.min(bounds[item], this.between(item, picks[compared[item]++], bounds[item]));
    }
    return bounds[item];
  }
}
