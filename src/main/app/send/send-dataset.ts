import { classesOf } from '../../domain/labels/label';
import { existsSync } from 'node:fs';
import { taskOf } from '../../../tasks';
import { fillFolder, writeFiles } from '../../common/files/staged-folder';
import { UserError } from '../../common/messages/errors';
import { byName, count, someOf } from '../../common/messages/words';
import type { Item } from '../../domain/items/item';
import type { Split } from '../../formats/datasets/dataset';
import { folderIsAway } from '../../sources/item-file';
import { fileInspection } from '../../sources/routines';
import { saveClassNumbers } from '../../store/class-numbers';
import { keyMaker } from '../../store/export-keys';
import { withJobLock } from '../../store/job-lock';
import { missingLabeled } from '../../store/labels';
import { testIds } from '../../store/picks';
import type { Project } from '../../store/project';
import { foldersInUse, NO_FOLDER } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { folderToWrite } from '../project/write-guard';
import { currentClasses, numberClasses } from './class-numbers';
import type { DatasetName, Sent } from './contract';
import { tiedImages } from './every-item';
import { imageWriting } from './routines';
import { labelsToExport, validationBursts, type ExportedLabel } from './splits';
import type { WrittenImage } from './worker/write-images';

const CHANGES: Record<NonNullable<WrittenImage['change']>, string> = {
  converted: 'as JPEG or PNG, since trainers cannot open the original',
  turned: 'turned upright, since trainers differ in whether they turn the original',
};

const NO_VALIDATION =
  'The labeled images are all of one burst, so the dataset has no val split, which Ultralytics needs. Label images of another scene, and export again.';

/** Writes the labeled images as a dataset, with the test sample apart. Nothing is frozen. */
export function sendDataset(
  project: Project,
  { format, out, modelLabels }: { format: DatasetName; out: string; modelLabels: boolean },
  job: Job,
): Promise<Sent> {
  const { db } = project;
  return withJobLock(project.folder, job, async () => {
    const task = taskOf(db);
    const dataset = task.formats.datasets[format];
    if (!dataset)
      throw new UserError(
        `The format ${format} cannot hold this project's ${task.name}. Export it as a dataset.`,
      );
    const [folder, keys] = [await folderToWrite(db, out), keyMaker(db)];
    // That can need every image's features, which a dataset of one split should not wait for.
    if (dataset.needsValidation || testIds(db).length > 0) await refreshBursts(project, job);
    const { items, warnings } = await settledItems(project, labelsToExport(db, modelLabels), job);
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
    const layout = dataset.layout(numbered ? currentClasses(db, numbered) : names.map((name) => ({ name })));

    await fillFolder(folder, async (staging) => {
      const images = items.map((item) => ({ item, stem: `${layout.folderOf(item)}/${keys.forItem(item)}` }));
      const request = { folder: staging, images, trainer: dataset.trainer };
      const copies = items[0].folder === NO_FOLDER ? [] : await job.run(imageWriting, request);
      const written = items.map((item, place) => ({ ...item, file: copies.at(place)?.file ?? '' }));
      await writeFiles(staging, layout.documents(written));
      warnings.push(...describeChanges(copies, items));
    });
    if (numbered) saveClassNumbers(db, numbered);
    const modelLabeled = items.filter(({ authority }) => authority === 'model').length;
    return { images: items.length, modelLabeled, folder, warnings };
  });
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
  { db, folder }: Project,
  all: ExportedLabel[],
  job: Job,
): Promise<{ items: (ExportedLabel & { split: Split })[]; warnings: string[] }> {
  const labeled = all.filter((item): item is ExportedLabel & { split: Split } => item.split !== null);
  const away = foldersInUse(db).find(
    (source) => !existsSync(source.folder) && labeled.some((item) => item.folder === source.folder),
  );
  if (away) throw new UserError(folderIsAway(away.folder));
  const changes = await job.run(fileInspection, { project: folder, items: labeled });
  const ties = tiedImages(db);
  const lost = [...missingLabeled(db), ...labeled.flatMap(({ id, path }) => (changes.has(id) ? path : []))];
  const tied = new Set(ties.map(({ id }) => id));
  return {
    items: labeled.filter(({ id }) => !tied.has(id) && !changes.has(id)),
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
