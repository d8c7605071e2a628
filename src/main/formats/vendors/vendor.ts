import type { Label } from '../../domain/labels/label';
import type { Markup } from '../reports/markup';

/** One package, as it lies in its folder. */
export interface Package {
  /** In the order of labeling. `file` is within the folder. */
  images: { file: string; key: string; width: number; height: number; prelabel?: Label }[];
  task: TaskSetUps;
  classes: string[];
  /** Where the folder will be online, ending in a slash. */
  address: string | undefined;
  /** It comes with a page to label it in. With `mustUsePage`, only that stops when the money is spent. */
  hasPage: boolean;
  mustUsePage: boolean;
}

export interface PackageWriter {
  /** The files beside `images/`, by name. */
  documents: (order: Package) => Record<string, string>;
  /** How to import it, and what to send back. A step that does not apply is false. */
  steps: (order: Package) => (Markup | false)[];
}

export interface Vendor extends PackageWriter {
  title: string;
  /** By default it serves every task. */
  serves?: (task: TaskSetUps) => boolean;
  takesPrelabels: (task: TaskSetUps) => boolean;
  /** To be said before a batch is frozen for it. */
  caution?: string;
  /** It can do without a list of classes, and without images. With images it has a page. */
  isPlain?: boolean;
  limits?: Partial<Record<'classLength' | 'images' | 'pixels' | 'bytes', number>>;
  /** For a tool that can fetch its images. With a `placeholder`, it must. */
  address?: { schemes: string[]; placeholder?: string };
}

/** How each vendor's tool is set up for a task. */
export interface TaskSetUps {
  /** What to ask of a vendor, to follow "Please". */
  request: string;
  fewestClasses: number;
  /** Its objects are pixels, and not boxes. */
  drawsMasks: boolean;
  /** The plain package, for people with any tool or none. */
  folder: PackageWriter;
  labelStudio: { control: (classes: string[]) => Markup; imageAttributes?: Markup; advice?: string };
  /** `statements` are the tags that it offers besides the classes. */
  cvat: { shape: 'tag' | 'rectangle' | 'any'; howToLabel: Markup; statements: string[] };
  /** Undefined if its answers could not be read. A worker has to choose something, so `noneFits` may be one more class. */
  groundTruth?: { jobType: string; classesInConsole: number; noneFits?: string };
}

export function hasPrelabels({ images }: Package): boolean {
  return images.some(({ prelabel }) => prelabel !== undefined);
}

export function isPackagedExample(path: string): boolean {
  return /(^|\/)examples\/\d+\.\w+$/.test(path);
}

/** A list of numbers stays on one line. */
export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/(?<=\d,)\n +(?=\d)/g, '')}\n`;
}
