import type { Work } from '../../../common/control/work';
import { writeFiles } from '../../../common/files/staged-folder';
import { UserError } from '../../../common/messages/errors';
import { byName, count, someOf } from '../../../common/messages/words';
import type { Item } from '../../../domain/items/item';
import { classesOf } from '../../../domain/labels/label';
import type { Split } from '../../../formats/datasets/dataset';
import { fileChangesOf } from '../../../sources/reading/inspect-files';
import { saveClassNumbers } from '../../../store/class-numbers';
import { keyMaker } from '../../../store/export-keys';
import { missingLabeled } from '../../../store/labels';
import type { Project } from '../../../store/project';
import { NO_FOLDER } from '../../../store/sources';
import { currentClasses, numberClasses } from '../class-numbers';
import type { DatasetName, Written } from '../contract';
import { requireDataset } from '../datasets';
import { tiedImages } from '../every-item';
import { lostAmong } from '../lost';
import { labelsToExport, validationBursts, type ExportedLabel } from '../splits';
import { writeImages, type WrittenImage } from './write-images';

type InSplit = ExportedLabel & { split: Split };

const CHANGES: Record<NonNullable<WrittenImage['change']>, string> = {
  converted: 'as JPEG or PNG, since trainers cannot open the original',
  turned: 'turned upright, since trainers differ in whether they turn the original',
};

const NO_VALIDATION =
  'The labeled images are all of one burst, so the dataset has no val split, which Ultralytics needs. Label images of another scene, and export again.';

/** Writes the labeled images as a dataset, with the test sample apart. Nothing is frozen. */
export async function writeDataset(
  project: Project,
  { format, folder, modelLabels }: { format: DatasetName; folder: string; modelLabels: boolean },
  work: Work,
): Promise<Written> {
  const { db } = project;
  const [dataset, keys] = [requireDataset(db, format), keyMaker(db)];
  const { items, warnings } = await settledItems(project, labelsToExport(db, modelLabels), work);
  if (items.length === 0)
    throw new UserError(
      ['This project has no labels yet, so there is no dataset to export.', ...warnings].join(' '),
    );
  if (dataset.needsValidation && items.every(({ split }) => split !== 'test')) {
    const drawn = validationBursts(items);
    for (const item of items) if (drawn.has(item.burst)) item.split = 'val';
    if (drawn.size === 0) warnings.push(NO_VALIDATION);
  }
  const names = [...new Set(items.flatMap(({ label }) => classesOf(label)))].sort(byName);
  const numbered = dataset.numbers && (await numberClasses(db, names, dataset.numbers));
  const classes = numbered ? currentClasses(db, numbered) : names.map((name) => ({ name }));
  const folderOf = dataset.folders(classes);

  const images = items.map((item) => ({ item, stem: `${folderOf(item)}/${keys.forItem(item)}` }));
  const copies =
    items[0].folder === NO_FOLDER
      ? []
      : await writeImages({ folder, images, trainer: dataset.trainer }, work);
  const written = items.map((item, place) => ({ ...item, file: copies.at(place)?.file ?? '' }));
  await writeFiles(folder, dataset.documents(written, classes));
  if (dataset.pictures) {
    const advance = work.stage('Writing the masks', copies.length);
    for await (const [path, bytes] of dataset.pictures(written, classes)) {
      await writeFiles(folder, { [path]: bytes });
      await advance();
    }
  }
  warnings.push(...(dataset.losses?.(written) ?? []), ...describeChanges(copies, items));
  // Before the dataset can appear, or a kill would leave it with numbers that the project does not know.
  if (numbered) saveClassNumbers(db, numbered);
  const modelLabeled = items.filter(({ authority }) => authority === 'model').length;
  return { images: items.length, modelLabeled, warnings };
}

function describeChanges(copies: WrittenImage[], items: Item[]): string[] {
  return Object.entries(CHANGES).flatMap(([change, why]) => {
    const paths = copies.flatMap((copy, place) => (copy.change === change ? items[place].path : []));
    return paths.length > 0
      ? `The dataset has ${count(paths.length, 'image')} ${why}: ${someOf(paths)}.`
      : [];
  });
}

/** The labeled items, less those that have no split, whose annotators are tied, or whose files are not as they were. */
async function settledItems(
  project: Project,
  all: ExportedLabel[],
  work: Work,
): Promise<{ items: InSplit[]; warnings: string[] }> {
  const labeled = all.filter((item): item is InSplit => item.split !== null);
  const [gone, ties] = [
    await lostAmong(labeled, () => fileChangesOf(project, { items: labeled }, work)),
    tiedImages(project.db),
  ];
  const lost = [...missingLabeled(project.db), ...gone.map(({ path }) => path)];
  const leftOut = new Set([...gone, ...ties].map(({ id }) => id));
  return {
    items: labeled.filter(({ id }) => !leftOut.has(id)),
    warnings: [
      labeled.length < all.length &&
        `The dataset leaves out the model's labels of ${count(all.length - labeled.length, 'image')} from the bursts and groups of the test sample, which may neither train nor test.`,
      ties.length > 0 &&
        `The dataset leaves out ${count(ties.length, 'image')} on which the annotators are tied: ${someOf(ties.map(({ path }) => path))}. A label of your own settles a tie.`,
      lost.length > 0 &&
        `The dataset leaves out ${count(lost.length, 'labeled image')} whose files are gone, or have changed since the last scan: ${someOf(lost)}.`,
    ].filter((warning) => warning !== false),
  };
}
