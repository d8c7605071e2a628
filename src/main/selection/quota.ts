/** A limit on the picks from each group of items. */
export interface Cap {
  most: number;
  groupOf(item: number): string;
  /** Items that count towards it from the start. */
  taken: number[];
}

/** Counts picks against a cap. With none, there is always room. */
export class Quota {
  private readonly counts = new Map<string, number>();

  constructor(private readonly cap?: Cap) {
    for (const item of cap?.taken ?? []) this.add(item);
  }

  hasRoomFor(item: number): boolean {
    return !this.cap || (this.counts.get(this.cap.groupOf(item)) ?? 0) < this.cap.most;
  }

  add(item: number): void {
    const group = this.cap?.groupOf(item);
    if (group !== undefined) this.counts.set(group, (this.counts.get(group) ?? 0) + 1);
  }
}
