import type { Label } from '../domain/label';
import type { Conflict } from '../domain/ledger';

/** What several votes on one image come to. */
export interface Merged {
  /** Null if they tie. */
  label: Label | null;
  /** The most first. */
  counts: Conflict['votes'];
}

/** What a label is. Nothing outside this folder looks inside one. */
export interface Task {
  /** The votes of someone who has chosen these classes for an image. */
  votesOf(chosen: string[]): Label[];
  classesOf(label: Label): string[];
  withClasses(label: Label, replace: (name: string) => string): Label;
  /** There is at least one vote. */
  merge(votes: Label[]): Merged;
  /** For learning: the classes, and for each label the place of its own among them. */
  targets(labels: Label[]): { names: string[]; classes: Int32Array };
}
