// What goes to a vendor.
import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Withheld } from '../../domain/attributes/rule';
import { job } from '../../domain/jobs';
import { CostRange } from '../../domain/prices/box-count';
import { ClassName, Id, InProject, oneOf, path, wholeNumber, Column } from '../../domain/values/fields';
import { Message } from '../../domain/values/message';
import { Status } from '../project/contract';

export const VENDOR_FORMATS = ['folder', 'label-studio', 'cvat', 'ground-truth'] as const;
export type VendorFormat = (typeof VENDOR_FORMATS)[number];

const DATASET_NAMES = ['dataset', 'coco', 'yolo'] as const;
export type DatasetName = (typeof DATASET_NAMES)[number];

export function isDatasetName(format: string): format is DatasetName {
  return DATASET_NAMES.some((name) => name === format);
}

/** These need no batch. */
export const PROJECT_FORMATS = [...DATASET_NAMES, 'features', 'predictions', 'model'] as const;
export type ProjectFormat = (typeof PROJECT_FORMATS)[number];
export const EXPORT_FORMATS = [...VENDOR_FORMATS, ...PROJECT_FORMATS] as const;

export function isVendorFormat(format: string): format is VendorFormat {
  return VENDOR_FORMATS.some((name) => name === format);
}

export const DEFAULT_EXAMPLES = 3;

export const ExportRequest = InProject.extend({
  format: oneOf('format', EXPORT_FORMATS),
  out: path('folder'),
  /** By default, the latest. */
  batch: wholeNumber('batch', 1).optional(),
  /** How many packages to split it into. */
  jobs: wholeNumber('number of jobs', 1).optional(),
  /** For each class. */
  examples: wholeNumber('number of examples', 0).optional(),
  /** The images that the owner has looked through. If it is given, no other goes. */
  shown: z.array(Id).optional(),
  /** To offer besides the project's, as names or as a table of them. */
  classes: z.array(ClassName).optional(),
  classList: path('list of classes').optional(),
  /** Where the package will be online. */
  baseUrl: z.string().optional(),
  /** Add the model's guesses to a vendor's package. */
  prelabels: z.boolean().optional(),
  /** False leaves a model's labels out of a dataset, and out of the predictions' column of labels. */
  modelLabels: z.boolean().optional(),
});

/** Every image that an export of a batch would hold. `withheld` are those of the batch that may no longer go. */
export const PackageContents = z.object({ images: z.array(Id), examples: z.array(Id), withheld: z.int() });

/** What this project's task can be exported as. With `prelabels`, there can be guesses, and the tool has a place for them. */
export const FormatsOnOffer = z.object({
  vendors: z.array(
    z.object({ name: z.enum(VENDOR_FORMATS), prelabels: z.boolean(), caution: z.string().optional() }),
  ),
  exports: z.array(z.enum(PROJECT_FORMATS)),
});

/** What is not a batch has only `images`, `folder` and `warnings`. */
export const Sent = z.object({
  batch: z.int().optional(),
  images: z.int(),
  folder: z.string(),
  /** The batch had been exported before. */
  repeats: z.boolean().optional(),
  jobs: z.int().optional(),
  /** How many different images go with it as examples. */
  examples: z.int().optional(),
  /** What stays home: of the pool, by the rules; or where it repeats a batch, of that batch, for any reason. */
  withheld: Withheld.optional(),
  cost: z.string().nullish(),
  costRange: CostRange.nullish(),
  report: z.string().optional(),
  /** How many of the images have the model's guess, in a package, or its label, in a dataset. */
  prelabeled: z.int().optional(),
  modelLabeled: z.int().optional(),
  /** What it leaves out. */
  warnings: z.array(Message).optional(),
});

export type ExportRequest = z.infer<typeof ExportRequest>;
export type FormatsOnOffer = z.infer<typeof FormatsOnOffer>;
export type PackageContents = z.infer<typeof PackageContents>;
export type Sent = z.infer<typeof Sent>;
export type Written = Omit<Sent, 'folder'>;

export const sendContract = {
  /** Uint8 by item id: what the rules say of it, as one of `CLEARANCES`. It is empty without rules. */
  clearances: oc.input(InProject).output(Column),
  formatsOnOffer: oc.input(InProject).output(FormatsOnOffer),
  packageContents: oc
    .input(ExportRequest.pick({ project: true, batch: true, examples: true }))
    .output(PackageContents),
  export: job(Sent).input(ExportRequest),
  cancelBatch: job(Status).input(InProject.extend({ batch: z.int() })),
};
