import type { Label, LabelText } from '../main/domain/labels/label';
import type { Prediction } from '../main/domain/labels/prediction';
import type { TaskTraits } from '../main/domain/labels/task';

/** What several votes on one image come to. */
export interface Merged {
  /** Null if they tie. */
  label: LabelText | null;
  /** The most first. */
  counts: { label: LabelText; votes: number }[];
}

/** What a label is. It is text, the same for the same label, and nothing outside this folder looks inside it. */
export interface Task extends TaskTraits {
  /** What to ask of a vendor, to follow "Please". */
  request: string;
  /** Several rows about one image are parts of one label, and no rival votes. */
  unitesRows: boolean;
  /** The agreement from which an answer to a check is right. */
  passMark: number;
  /** The votes of someone who has marked this. */
  votesOf(contents: Label): LabelText[];
  contentsOf(label: LabelText): Label;
  withClasses(label: LabelText, replace: (name: string) => string): LabelText;
  /** For people. */
  describe(label: LabelText): string;
  /** From 0 to 1, which is for labels that say the same. */
  agreement(one: LabelText, other: LabelText): number;
  /** There is at least one vote. */
  merge(votes: LabelText[]): Merged;
  /** What a model's prediction comes to. Null if it says nothing of this task. */
  predicted(prediction: Prediction): LabelText | null;
  /** How unsure the model is, from 0 to 1. */
  doubtOf(prediction: Prediction): number;
}
