import { countBy } from '../../common/collections/count-by';

/** A limit on the picks from each group of items. */
export interface Cap {
  most: number;
  groupOf(item: number): string;
  /** Items that count towards it from the start. */
  taken: number[];
}

/** Counts picks against caps. With none, there is always room. */
export class Quota {
  private readonly tallies: { cap: Cap; counts: Map<string, number> }[];

  constructor(caps: Cap[] = []) {
    this.tallies = caps.map((cap) => ({ cap, counts: countBy(cap.taken, (item) => cap.groupOf(item)) }));
  }

  hasRoomFor(item: number): boolean {
    return this.tallies.every(({ cap, counts }) => (counts.get(cap.groupOf(item)) ?? 0) < cap.most);
  }

  add(item: number): void {
    for (const { cap, counts } of this.tallies) {
      const group = cap.groupOf(item);
      counts.set(group, (counts.get(group) ?? 0) + 1);
    }
  }
}
