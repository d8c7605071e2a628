import type { PictureEdit } from '../main/domain/items/item';
import type { Label, Summary } from '../main/domain/labels/label';
import type { Prediction } from '../main/domain/labels/prediction';
import type { TaskName } from '../main/domain/labels/task';
import type { Pricing } from '../main/domain/prices/pricing';

/** What several votes on one image come to. */
export interface Merged {
  /** Null if they tie. */
  label: Label | null;
  /** The most first. */
  counts: { label: Label; votes: number }[];
  /** What was outvoted may be right all the same, so the owner is shown it. */
  needsLook?: boolean;
}

/** What a task's labels are, and how they compare. The page loads these too. */
export interface TaskRules {
  /** That of its folder. It follows "This project's labels are". */
  name: TaskName;
  title: string;
  priceKinds: Pricing['kind'][];
  /** Of a folder that was given as labels: why an image in it has none, and, to follow its name, why none has. */
  words: { unlabeledInFolder: string; emptyFolder?: string };
  /** What may become of a file while its label, or an order for one, stays with it. */
  survives: PictureEdit[];

  /** The votes that a label of any shape comes to, each canonical. None if it says nothing of this task. */
  narrow(label: Label): Label[];
  /** Why it would not come through `narrow` whole, as one label. Undefined if it would. */
  lossOf(label: Label): string | undefined;
  /** Several rows about one image are parts of one label, and no rival votes. */
  unitesRows: boolean;

  /** From 0 to 1. */
  agreement(one: Label, other: Label): number;
  /** The agreement from which two labels count as one vote. */
  sameFrom: number;
  /** The agreement from which an answer to a check is right. */
  passMark: number;
  /** What several agreements come to, if an answer can be partly right. */
  partialCredit(agreements: number[]): number | undefined;
  /** There is at least one vote. */
  merge(votes: Label[]): Merged;

  /** By class, if that is another count than that of the images. */
  countObjects(labels: Summary[]): Map<string, number> | null;
  /** How a file that gave these labels was read, as in "as 12 boxes", and what makes it look misread. */
  describeReading(labels: Summary[]): { readAs?: string; warning?: string };

  /** What a model's prediction comes to. Null if it says nothing of this task. */
  predicted(prediction: Prediction): Label | null;
  /** How unsure the model is, from 0 to 1. */
  doubtOf(prediction: Prediction): number;
}
