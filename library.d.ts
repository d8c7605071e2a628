// The library. All that is declared here is promised for good; docs/library.md describes it.

/** Opens a project, or with `create`, starts it if there is none. The ending `.labelpick` may be left out. */
export function openProject(path: string, options?: { create?: boolean }): Promise<Project>;

/** A failure that has a message for the user. An aborted call rejects with its signal's reason instead. */
export class LabelpickError extends Error {}

export interface Project {
  readonly folder: string;
  status(): Promise<Status>;
  /** With no inputs, it scans the project's own again. */
  add(inputs?: Inputs, call?: Call): Promise<Status>;
  search(request: SearchRequest, call?: Call): Promise<Hit[]>;
  /** Each is a path, as a table would have it. Null takes a decision away. */
  decide(images: string[], decision: 'keep' | 'exclude' | null, call?: Call): Promise<void>;
  /** The other images of these images' bursts that are not excluded, and so could show a vendor the same. */
  restOfBursts(images: string[], call?: Call): Promise<string[]>;
  /** Saves a draft batch, from the images that are read already. */
  select(request: SelectRequest, call?: Call): Promise<Draft>;
  export(request: ExportRequest, call?: Call): Promise<Exported>;
  receive(request: ReceiveRequest, call?: Call): Promise<Receipt>;
  /** Null if there are too few labels. For tags, boxes and masks, the accuracies are by its `metric`. */
  evaluate(call?: Call): Promise<Evaluation | null>;
  /** Takes back the last edit of labels or decisions, and says what that was. */
  undo(call?: Call): Promise<string | null>;
  /** Cancels the calls that are under way, and ends the project's processes. */
  close(): Promise<void>;
}

export interface Call {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  stage: string;
  done: number;
  total: number | null;
  secondsLeft: number | null;
  /** Something that the user should know, said once. */
  notice?: string;
}

/** These are the options of `labelpick add`. */
export interface Inputs {
  pool?: string;
  addPool?: string[];
  removePool?: string[];
  framesEvery?: number;
  metadata?: string[];
  /** Conditions to make lasting rules of, and rules to lift. No package holds an image that meets a rule. */
  neverSend?: string[];
  maySend?: string[];
  labels?: string;
  /** These three are about `labels`, as they are about the file of `receive`. */
  annotator?: string;
  correct?: boolean;
  map?: ReceiveRequest['map'];
  task?: 'classes' | 'tags' | 'boxes' | 'masks';
  features?: string;
  renewFeatures?: boolean;
  predictions?: string | string[];
}

export interface Status {
  /** How many images there are to choose from. */
  pool: number;
  labeled: number;
  pending: number;
  kept: number;
  excluded: number;
  /** The lasting rules, each with what it keeps home of all the project's images. */
  neverSend: (Withheld & { condition: string })[];
  /** What they keep home of `pool`. */
  withheld: Withheld;
  /** How many labeled images have each class. */
  classes: Record<string, number>;
  poolFolders: { folder: string; items: number; isAway: boolean }[];
  skipped: { folder: string; path: string; reason: string }[];
  warnings: string[];
}

export interface Withheld {
  images: number;
  /** Those of them that stay home only because a rule cannot be judged. */
  unjudged: number;
}

export interface SearchRequest {
  words: string;
  limit?: number;
  where?: string[];
}

export interface Hit {
  path: string;
  score: number;
}

/** These are the options of `labelpick select`. Give `budget` or `money`. Amounts are text, so that they are exact. */
export interface SelectRequest {
  budget?: number;
  money?: string;
  price?: string;
  strategy?: string;
  want?: string[];
  seed?: number;
  where?: string[];
  /** The most picks for each value, by column. */
  cap?: Record<string, number>;
  testSample?: number;
  holdOutBy?: string;
  checks?: number;
}

export interface Draft {
  batch: number;
  cost: string | null;
  picks: { rank: number; path: string; role: 'train' | 'test' | 'check' | 'audit' }[];
  warnings: string[];
}

export interface ExportRequest {
  format: 'folder' | 'label-studio' | 'cvat' | 'ground-truth' | 'dataset' | 'coco' | 'yolo';
  out: string;
  /** Classes to offer besides the project's own. */
  classes?: string[];
  baseUrl?: string;
}

export interface Exported {
  folder: string;
  images: number;
}

export interface ReceiveRequest {
  file: string;
  /** Whose answers they are. A file with no name may change a label only with `correct`. */
  annotator?: string;
  correct?: boolean;
  /** What spellings mean: a class, or with null, a skip. To map one to itself is to add it. */
  map?: { from: string; to: string | null }[];
  /** Say what would happen, and change nothing. */
  dryRun?: boolean;
}

export interface Receipt {
  matched: number;
  /** How many of those had no label before. */
  labeled: number;
  changed: { path: string; from: string; to: string | null }[];
  unknown: { path: string; reason: string }[];
  /** The entries that could not be read, whose images are still owed, and what else of the file was not used. */
  unused: { path: string; reason: string }[];
  /** `held` are the spellings that may be no classes. Their answers count once they are mapped. */
  understood: { held: { spelling: string; like: string | null; images: number }[] };
  checks: {
    answered: number;
    right: number;
    failed: { path: string; answer: string; truth: string | null }[];
  };
}

/** `low` and `high` are a 95% interval. */
export interface Evaluation {
  /** `accuracy`, `F1`, `AP50` or `mIoU`. */
  metric: string;
  /** The figure to go by, from 0 to 1. */
  score: number;
  accuracy: number;
  low: number;
  high: number;
  /** The same with every class counting equally. */
  balanced: number;
  balancedLow: number;
  balancedHigh: number;
  /** Which of the two `score` is: `balanced` where the classes are uneven. */
  measure: 'accuracy' | 'balanced';
  basis: 'test' | 'cross-validation';
  /** How many images it is scored on, and how many held-out groups those are in. */
  scored: number;
  groups: number | null;
}
