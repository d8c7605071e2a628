/** Union-find over the numbers below `size`. A set is led by its smallest member. */
export class DisjointSets {
  private readonly leaders: Int32Array;

  constructor(size: number) {
    this.leaders = new Int32Array(size).map((_, member) => member);
  }

  leaderOf(member: number): number {
    const { leaders } = this;
    for (; leaders[member] !== member; member = leaders[member]) leaders[member] = leaders[leaders[member]];
    return member;
  }

  join(one: number, other: number): void {
    const [a, b] = [this.leaderOf(one), this.leaderOf(other)];
    this.leaders[Math.max(a, b)] = Math.min(a, b);
  }

  /** Joins the members that have the same key. One that has none is left as it is. */
  joinBy(keyOf: (member: number) => string | number | undefined): void {
    const firsts = new Map<string | number, number>();
    for (let member = 0; member < this.leaders.length; member++) {
      const key = keyOf(member);
      if (key === undefined) continue;
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, member);
      else this.join(first, member);
    }
  }
}
