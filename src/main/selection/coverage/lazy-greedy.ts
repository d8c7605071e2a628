import FlatQueue from 'flatqueue';
import type { Costs } from '../cost/costs';
import type { Coverage } from './coverage';

/** What a free item is taken to cost, so that its gain still counts. */
const LEAST_COST = 1e-3;

/**
 * Greedy by gain per cost (Minoux 1978). A gain can only fall, so an old one is a bound, and only the
 * candidate with the best bound is looked at again.
 */
export class LazyGreedy {
  private readonly queue = new FlatQueue<number>();
  private readonly bounds: Float64Array;
  /** The key under which each candidate waits. Its other entries are out of date. NaN once it has left. */
  private readonly keys: Float64Array;
  /** What each would cost on top, after the most similar pick that reaches it. */
  private readonly extras: Float64Array;

  constructor(
    readonly coverage: Coverage,
    private readonly costs: Costs,
    private boosts?: Float32Array,
  ) {
    this.bounds = new Float64Array(coverage.size).map((_, candidate) => coverage.gainOf(candidate));
    this.keys = new Float64Array(coverage.size);
    this.extras = new Float64Array(coverage.size).fill(costs.switching?.most ?? 0);
    this.boost(boosts);
  }

  /** From now on, each candidate's gain counts this many times. */
  boost(boosts: Float32Array | undefined): void {
    this.boosts = boosts;
    this.queue.clear();
    for (let candidate = 0; candidate < this.keys.length; candidate++) this.enqueue(candidate);
  }

  /** Removes the best candidate, which then may be taken or not. */
  popBest(): number | undefined {
    const { queue, keys } = this;
    for (let key = queue.peekValue(); key !== undefined; key = queue.peekValue()) {
      const candidate = queue.pop() as number;
      if (key !== keys[candidate]) continue;
      this.bounds[candidate] = this.coverage.gainOf(candidate);
      if (this.keyOf(candidate) <= (queue.peekValue() ?? Infinity)) {
        keys[candidate] = NaN;
        return candidate;
      }
      this.enqueue(candidate);
    }
    return undefined;
  }

  withdraw(candidate: number): void {
    this.keys[candidate] = NaN;
  }

  /** A candidate that was removed, and not taken, has another chance. */
  restore(candidate: number): void {
    this.keys[candidate] = 0;
    this.enqueue(candidate);
  }

  take(index: number): { index: number; gain: number } {
    this.withdraw(index);
    const { switching } = this.costs;
    if (switching) {
      // These costs fall, which no bound allows for.
      for (const other of this.coverage.reachOf(index)) {
        this.extras[other] = Math.min(this.extras[other], switching.between(index, other));
        if (this.keyOf(other) < this.keys[other]) this.enqueue(other);
      }
    }
    return { index, gain: this.coverage.add(index) };
  }

  /** Takes the best, as long as there is one. */
  *picks(): Generator<{ index: number; gain: number }> {
    for (let best = this.popBest(); best !== undefined; best = this.popBest()) yield this.take(best);
  }

  private keyOf(candidate: number): number {
    const cost = Math.max(LEAST_COST, this.costs.own(candidate) + this.extras[candidate]);
    return (-this.bounds[candidate] * (this.boosts?.[candidate] ?? 1)) / cost;
  }

  private enqueue(candidate: number): void {
    if (Number.isNaN(this.keys[candidate])) return;
    this.keys[candidate] = this.keyOf(candidate);
    if (Number.isNaN(this.keys[candidate])) throw new Error('A gain is NaN.');
    this.queue.push(candidate, this.keys[candidate]);
  }
}
