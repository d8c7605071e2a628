import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deviation, mean, transpose } from 'd3-array';
import Papa from 'papaparse';
import type { TaskName } from '../../src/main/domain/labels/task';
import { decode } from '../../src/main/images/decode';
import { imagesInArchive, TRASHNET } from '../support/archives';
import { readIdx } from '../support/idx';
import { DATA, FASHION } from '../support/places';
import { boxesCutOut } from './boxes';
import type { Example } from './example';
import { tagsOfMasks } from './masks';

export type { Example };

export interface Dataset {
  /** By default, classes. */
  task?: TaskName;
  classCount: number;
  labeled: number;
  pool: number;
  budgets: number[];
  /** The share of the pool that the noisy scenario spoils. */
  noisyShare: number;
  /** The class shares of the imbalanced scenario, the largest first. */
  lopsided: number[];
  /** Described by DINOv2, not by the built-in extractor. */
  pretrained?: boolean;
  /** This class is thinned to that share of the set, anew for each seed. */
  rare?: { label: number; share: number };
  /** With no test set, it is what a seed leaves over. */
  load(): { train: Example[]; test?: Example[] };
}

const oneLargeClass = (classCount: number): number[] => [0.55, ...shares(classCount - 1, 0.45)];
const shares = (classes: number, together: number): number[] =>
  Array<number>(classes).fill(together / classes);

const LARGE = { classCount: 10, labeled: 600, pool: 2000, budgets: [200, 500, 1000] };

function idxSet(folder: string): Dataset {
  const read = (part: 'train' | 't10k'): Example[] =>
    readIdx(folder, part).map(({ pixels, label }, index) => ({
      id: `${part} ${index}`,
      label,
      pixels: () => Promise.resolve(pixels),
    }));
  return {
    ...LARGE,
    noisyShare: 0.75,
    lopsided: oneLargeClass(10),
    load: () => ({ train: read('train'), test: read('t10k') }),
  };
}

const CIFAR: Dataset = {
  ...LARGE,
  noisyShare: 0.25,
  lopsided: [...shares(2, 0.5), ...shares(2, 0.25), ...shares(6, 0.25)],
  load: () => ({
    train: classFolders('cifar10/cifar10-train.tar.gz', 'train'),
    test: classFolders('cifar10/cifar10-test.tar.gz', 'test'),
  }),
};

const TRASH: Dataset = {
  classCount: 6,
  labeled: 300,
  pool: 1500,
  budgets: [100, 250, 500],
  noisyShare: 0.75,
  lopsided: oneLargeClass(6),
  load: () => ({ train: classFolders(...TRASHNET) }),
};

function photographs(classCount: number, load: () => Example[], pool = 1500): Dataset {
  return {
    classCount,
    labeled: 300,
    pool,
    budgets: [100, 200, 400],
    noisyShare: 0.75,
    lopsided: oneLargeClass(classCount),
    pretrained: true,
    load: () => ({ train: load() }),
  };
}

const tagged = (load: () => Example[]): Dataset => ({
  ...photographs(1, load, 350),
  labeled: 150,
  task: 'tags',
});

const caltech = (): Example[] => classFolders('photos/caltech101.tar.gz', 'caltech101');
/** Every other class, in the order of their names. */
const halfOfCaltech = (half: number): Example[] =>
  caltech().flatMap((example) =>
    example.label % 2 === half ? { ...example, label: example.label >> 1 } : [],
  );

const eurosat = (): Example[] => classFolders('photos/eurosat.tar.gz', 'eurosat');
const [DEFECTIVE, GOOD] = [0, 2];
const solarCells = (): Example[] =>
  classFolders('photos/solar-cells.tar.gz', 'solar-cells').flatMap((example) =>
    example.label === DEFECTIVE ? example : example.label === GOOD ? { ...example, label: 1 } : [],
  );
const HIGHWAY = 3;

export const DATASETS = {
  'Caltech-101': photographs(99, caltech, 2500),
  'Caltech-101, tuning half': photographs(50, () => halfOfCaltech(0)),
  'Caltech-101, judging half': photographs(49, () => halfOfCaltech(1)),
  TrashNet: photographs(6, () => classFolders(...TRASHNET)),
  'CIFAR-10': photographs(10, () => classFolders('cifar10/cifar10-test.tar.gz', 'test')),
  Aquarium: photographs(7, () => boxesCutOut('aquarium', 2800)),
  'NEU-DET': photographs(6, () => boxesCutOut('neu-det', 2800)),
  'Solar cells, 4% defective': {
    ...photographs(2, solarCells, 1000),
    rare: { label: DEFECTIVE, share: 0.04 },
  },
  'Solar cells': photographs(4, () => classFolders('photos/solar-cells.tar.gz', 'solar-cells')),
  EuroSAT: photographs(10, eurosat, 2500),
  'EuroSAT, 2% highways': { ...photographs(10, eurosat, 2500), rare: { label: HIGHWAY, share: 0.02 } },
  Plankton: photographs(89, () => classFolders('photos/plankton.tar.gz', 'plankton'), 2500),
  'Clothing tags': tagged(() => tagsOfMasks('clothing')),
  'CamVid tags': tagged(() => tagsOfMasks('camvid', 0.004)),
  mnist: idxSet(join(DATA, 'mnist')),
  fashion: idxSet(FASHION),
  usps: idxSet(join(DATA, 'usps')),
  cifar10: CIFAR,
  trashnet: TRASH,
  australian: {
    classCount: 2,
    labeled: 60,
    pool: 400,
    budgets: [20, 50, 100],
    noisyShare: 0,
    lopsided: oneLargeClass(2),
    load: () => ({ train: standardisedTable('tabular/australian.csv') }),
  },
} satisfies Record<string, Dataset>;

export type DatasetName = keyof typeof DATASETS;

function classFolders(archive: string, top: string): Example[] {
  return imagesInArchive(archive, top).map(({ id, label, file }) => ({
    id,
    label,
    pixels: async () => (await decode(await readFile(file))).pixels,
  }));
}

/** The last column is the class. */
function standardisedTable(file: string): Example[] {
  const text = readFileSync(join(DATA, file), 'utf8');
  const rows = Papa.parse<number[]>(text, { dynamicTyping: true, skipEmptyLines: true }).data.slice(1);
  const columns = transpose<number>(rows).map((values) => ({
    centre: mean(values) ?? 0,
    spread: deviation(values) ?? 1,
  }));
  return rows.map((values, index) => ({
    id: String(index),
    label: values[values.length - 1],
    row: values.slice(0, -1).map((value, i) => (value - columns[i].centre) / columns[i].spread),
  }));
}
