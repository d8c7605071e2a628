import { firstLine, messageOf } from '../../src/main/common/messages/errors';

export const TINY = process.argv.includes('--tiny');

export interface Timing {
  work: string;
  seconds: number;
  note?: string;
  batch?: number[];
  /** Whether the same work gave the same result again, to the last bit. */
  repeats: boolean;
}

/** `peakBytes` is the most that WebGPU's buffers took at once. */
export type Outcome = { device: string; timings: Timing[]; peakBytes?: number } | { problem: string };

/** Ends a measuring process. */
export function answer(outcome: Outcome): void {
  process.send?.(outcome, () => process.exit());
}

export function answerWith(measure: () => Promise<Outcome>): void {
  measure().then(answer, (error: unknown) => answer({ problem: firstLine(messageOf(error)) }));
}
