// All that the window and the command line know of the engine. A released field is never renamed or removed.
import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';

export const DEFAULT_BLOCK_SIZE = 2000;
export const DEFAULT_SEED = 0;
/** The effort model's assumptions, until the user gives their vendor's. */
export const DEFAULT_EFFORT = { baseSeconds: 3, extraSeconds: 3 };

const wholeNumber = (name: string, least: number): z.ZodNumber => {
  const error = `The ${name} must be a whole number, ${least} or more.`;
  return z.int({ error }).min(least, { error });
};
const path = (name: string): z.ZodString => z.string().min(1, { error: `The ${name} needs a name.` });
const oneOf = <const Value extends string>(name: string, values: Value[]) =>
  z.enum(values, { error: `The ${name} must be one of: ${values.join(', ')}.` });
/** Money is a decimal in text, so that it is exact. */
const amount = (name: string): z.ZodString =>
  z.string().regex(/^\d{1,9}(\.\d{1,6})?$/, { error: `The ${name} must be an amount such as 0.07.` });
const positiveAmount = (name: string): z.ZodString =>
  amount(name).regex(/[1-9]/, { error: `The ${name} must be more than zero.` });
const seconds = (name: string, least: number): z.ZodNumber => {
  const error = `The ${name} must be from ${least} to 3600 seconds.`;
  return z.number({ error }).min(least, { error }).max(3600, { error });
};

const InProject = z.object({ project: path('project') });

const Skipped = z.object({ path: z.string(), reason: z.string() });

const Progress = z.object({
  stage: z.string(),
  done: z.number(),
  total: z.number().nullable(),
  secondsLeft: z.number().nullable(),
  /** Something that the user should know, said once. */
  notice: z.string().optional(),
  passing: z.boolean().optional(),
});

const Device = z.object({
  backend: z.enum(['tensorflow', 'webgpu', 'wasm']),
  gpu: z.boolean(),
  device: z.string(),
  advice: z.array(z.string()),
});

const Options = z
  .object({
    aim: oneOf('aim', ['classes', 'pool']),
    solver: oneOf('solver', ['greedy', 'knapsack']),
    proxy: oneOf('proxy', ['logistic', 'cnn', 'lenet']),
    utilityFeatures: oneOf('utility features', ['principal', 'plain', 'lenet']),
    subsets: wholeNumber('number of subsets', 20).max(100_000, {
      error: 'The number of subsets must be 100,000 or less.',
    }),
    topK: wholeNumber('k of top-k accuracy', 1),
    beta: wholeNumber('number of uncertain images (β)', 1),
  })
  .partial();

const Strategy = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  baseline: z.boolean(),
  usesBlocks: z.boolean(),
  /** The options that it takes. */
  options: z.array(Options.keyof()),
  defaults: Options,
});

const Settings = z.object({
  strategy: z.string(),
  options: Options,
  blockSize: wholeNumber('block size', 1),
  seed: wholeNumber('seed', 0),
});

const Pricing = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('flat'), price: positiveAmount('price') }),
  z.object({ kind: z.literal('table'), file: path('price table'), otherwise: amount('price').optional() }),
  z.object({
    kind: z.literal('hourly'),
    rate: positiveAmount('hourly rate'),
    baseSeconds: seconds('base time', 0.001),
    extraSeconds: seconds('extra time', 0),
  }),
]);

const Limit = z.object({ budget: wholeNumber('budget', 1), money: positiveAmount('budget') }).partial();
const withOneLimit = <Schema extends z.ZodType<Limit>>(schema: Schema): Schema =>
  schema.refine(({ budget, money }) => (budget === undefined) !== (money === undefined), {
    error: 'Give the budget either in images (--budget) or in money (--money).',
  });

export const SelectRequest = withOneLimit(
  z.object({ ...InProject.shape, ...Settings.partial().shape, ...Limit.shape, pricing: Pricing.nullish() }),
);

const Batch = z.object({
  id: z.int(),
  state: z.enum(['draft', 'sent', 'cancelled']),
  settings: Settings,
  pricing: Pricing.nullable(),
  /** How many images it has. */
  budget: z.int(),
  /** The budget, if it was given in money. */
  money: z.string().nullable(),
  cost: z.string().nullable(),
  poolSize: z.int(),
  /** How far the ranking has been computed. */
  horizon: z.int(),
  /** The budget can move within the horizon without ranking again. */
  nested: z.boolean(),
  /** What the picks' forecasts are of. */
  measure: z.enum(['accuracy', 'coverage']),
  notes: z.array(z.string()),
  /** The pool or the labels have changed since it was ranked. */
  stale: z.boolean(),
  exportedAt: z.string().nullable(),
  exportedTo: z.string().nullable(),
});

const Image = z.object({ id: z.int(), path: z.string(), hash: z.string(), width: z.int(), height: z.int() });

const RankedImage = Image.extend({
  rank: z.int(),
  gain: z.number().nullable(),
  /** What the ranking costs down to here, and under the effort model, how long that takes. */
  totalCost: z.string().nullable(),
  totalSeconds: z.number().optional(),
  forecast: z
    .object({ utility: z.number(), randomUtility: z.number(), extrapolated: z.boolean() })
    .optional(),
});

const Draft = Batch.extend({ picks: z.array(RankedImage) });

const Status = z.object({
  /** The project's folder. */
  project: z.string(),
  name: z.string(),
  /** Names the project in the addresses of its images. */
  key: z.string(),
  poolFolder: z.string().nullable(),
  /** False if the items are rows of imported features. Their width and height are then 0. */
  hasImages: z.boolean(),
  features: z.string().nullable(),
  /** What is lost without pretrained features, if they would help. */
  featureAdvice: z.string().nullable(),
  /** Files of the pool that a stopped pass has not reached. */
  unread: z.int(),
  items: z.int(),
  pool: z.int(),
  labeled: z.int(),
  pending: z.int(),
  classes: z.record(z.string(), z.int()),
  skipped: z.array(Skipped.extend({ folder: z.string() })),
  labelSources: z.array(
    z.object({
      id: z.int(),
      kind: z.enum(['folder', 'table']),
      location: z.string(),
      labels: z.int(),
      unused: z.array(Skipped),
    }),
  ),
  warnings: z.array(z.string()),
  batches: z.array(Batch),
});

const Listing = z.object({
  folder: z.string(),
  parent: z.string().nullable(),
  separator: z.string(),
  entries: z.array(
    z.object({ name: z.string(), path: z.string(), kind: z.enum(['folder', 'project', 'file']) }),
  ),
});

const Model = z.object({ name: z.string(), repository: z.string(), bytes: z.int(), installed: z.boolean() });

const Quality = z.object({
  brightness: z.number(),
  contrast: z.number(),
  sharpness: z.number(),
  noise: z.number(),
});

const Sent = z.object({ batch: z.int(), images: z.int(), folder: z.string() });

/** Long work streams its progress and then returns its result. Aborting the call cancels it. */
const job = <Result>(result: z.ZodType<Result, Result>) => oc.output(eventIterator(Progress, result));

export const contract = {
  device: job(Device),
  setUpTensorflow: job(Device).input(z.object({ prefix: path('prefix').optional() })),
  model: oc.output(Model),
  /** Calling it is the user's consent to the download, unless it names a folder to copy from. */
  setUpModel: job(Model).input(z.object({ from: path('folder').optional() })),
  strategies: oc.output(z.array(Strategy)),
  recentProjects: oc.output(
    z.array(z.object({ project: z.string(), name: z.string(), openedAt: z.string() })),
  ),
  /** For the picker that a browser needs. With no folder, the user's own. */
  listFolder: oc.input(z.object({ folder: z.string().optional() })).output(Listing),

  create: oc.input(InProject).output(Status),
  noteOpened: oc.input(InProject).output(z.void()),
  openSample: job(Status),
  status: oc.input(InProject).output(Status),
  poolImages: oc
    .input(InProject.extend({ offset: z.int().min(0), limit: z.int().min(1) }))
    .output(z.array(Image)),

  quality: oc.input(InProject.extend({ hash: z.string() })).output(Quality.nullable()),

  /** Creates the project if need be. With no inputs, it scans the project's own again. */
  add: job(Status).input(
    InProject.extend({
      pool: path('pool').optional(),
      labels: path('label folder or table').optional(),
      features: path('extractor or features file').optional(),
    }),
  ),
  removeLabels: job(Status).input(InProject.extend({ source: z.int() })),

  select: job(Draft).input(SelectRequest),
  draft: oc.input(InProject).output(Draft.nullable()),
  moveBudget: oc.input(withOneLimit(InProject.extend(Limit.shape))).output(z.void()),
  saveRanking: job(z.object({ file: z.string() })).input(InProject.extend({ out: path('file') })),

  export: job(Sent).input(
    InProject.extend({
      format: oneOf('format', ['folder']),
      out: path('folder'),
      batch: wholeNumber('batch', 1).optional(),
    }),
  ),
  cancelBatch: job(Status).input(InProject.extend({ batch: z.int() })),
};

export type Contract = typeof contract;
export type Batch = z.infer<typeof Batch>;
export type Device = z.infer<typeof Device>;
export type Draft = z.infer<typeof Draft>;
export type Image = z.infer<typeof Image>;
export type Limit = z.infer<typeof Limit>;
export type Model = z.infer<typeof Model>;
export type Quality = z.infer<typeof Quality>;
export type Options = z.infer<typeof Options>;
export type Pricing = z.infer<typeof Pricing>;
export type Listing = z.infer<typeof Listing>;
export type Progress = z.infer<typeof Progress>;
export type RankedImage = z.infer<typeof RankedImage>;
export type SelectRequest = z.infer<typeof SelectRequest>;
export type Settings = z.infer<typeof Settings>;
export type Status = z.infer<typeof Status>;
export type Strategy = z.infer<typeof Strategy>;

export interface Running<Result> {
  next(): Promise<IteratorResult<Progress, Result>>;
}

/** Runs a job to its end. */
export async function finish<Result>(
  started: Promise<Running<Result>>,
  show: (progress: Progress) => void,
): Promise<Result> {
  const events = await started;
  for (;;) {
    const event = await events.next();
    if (event.done) return event.value;
    show(event.value);
  }
}

export function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeTimeLeft(seconds: number): string {
  return `${describeDuration(seconds)} left`;
}

/** Where the page is. Its address holds this, so that it outlives a reload and a restart of the engine. */
export interface Place {
  project?: string;
  step?: string;
}

export function placeToHash({ project, step }: Place): string {
  return project ? `#${new URLSearchParams({ project, ...(step && { step }) }).toString()}` : '';
}

export function placeFromHash(hash: string): Place {
  return Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '')));
}

/** What the desktop window can do and a browser cannot. */
export interface Desktop {
  /** Resolves to null if the user cancels. */
  pick: (request: PickRequest) => Promise<string | null>;
  reveal(path: string): Promise<void>;
  pathOf(file: File): string;
}

/** The extensions of the kinds of file that a picker may be asked for. */
export const FILE_KINDS = {
  table: ['csv', 'tsv', 'txt'],
  features: ['npy', 'parquet', 'csv', 'tsv', 'onnx'],
};

export const PickRequest = z.object({
  kind: z.enum(['folder', 'table', 'features', 'project', 'new']),
  title: z.string(),
  /** For a new file or folder. */
  suggestedName: z.string().optional(),
});
export type PickRequest = z.infer<typeof PickRequest>;
