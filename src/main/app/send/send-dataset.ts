import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors';
import { fillFolder } from '../../common/staged-folder';
import { byName, count, someOf } from '../../common/words';
import type { DatasetName, Sent } from '../../domain/order';
import { cocoDataset } from '../../formats/boxes/coco';
import { yoloDataset } from '../../formats/boxes/yolo';
import type { DatasetFormat } from '../../formats/dataset';
import { classesDataset, tagsDataset } from '../../formats/imagefolder';
import { folderIsAway } from '../../sources/item-file';
import { fileInspection } from '../../sources/routines';
import { keyMaker } from '../../store/export-keys';
import { withJobLock } from '../../store/job-lock';
import { missingLabeled } from '../../store/labels';
import type { Project } from '../../store/project';
import { foldersInUse, NO_FOLDER } from '../../store/sources';
import { taskOf } from '../../tasks';
import type { Job } from '../../worker/routine';
import { folderToWrite } from '../project/write-guard';
import { Returns } from '../receive/returns';
import { LAPSED, lapsedAudits } from '../results/audit-standing';
import { writeDocuments } from './documents';
import { labelsToExport, type ExportedLabel } from './every-item';
import { packing } from './routines';

/** Of each, the first that fits the task is written. */
const FORMATS: Record<DatasetName, DatasetFormat[]> = {
  dataset: [classesDataset, tagsDataset, cocoDataset],
  coco: [cocoDataset],
  yolo: [yoloDataset],
};

/** Writes the labeled images as a dataset, with the test sample apart. Nothing is frozen. */
export function sendDataset(
  project: Project,
  { format, out, modelLabels }: { format: DatasetName; out: string; modelLabels: boolean },
  job: Job,
): Promise<Sent> {
  const { db } = project;
  return withJobLock(project.folder, job, async () => {
    const task = taskOf(db);
    const fitting = FORMATS[format].find((one) => one.fits(task));
    if (!fitting)
      throw new UserError(
        `The format ${format} is for boxes, and this project's labels are ${task.name}. Export it as a dataset.`,
      );
    const [folder, keys] = [await folderToWrite(db, out), keyMaker(db)];
    const { items, warnings } = await settledItems(project, labelsToExport(db, modelLabels), job);
    if (items.length === 0)
      throw new UserError(
        ['This project has no labels yet, so there is no dataset to export.', ...warnings].join(' '),
      );
    const images = items.map((item) => ({ ...item, contents: task.contentsOf(item.label) }));
    const layout = fitting.layout(
      [...new Set(images.flatMap(({ contents }) => contents.classes))].sort(byName),
    );

    await fillFolder(folder, async (staging) => {
      const copies = images.map((image, place) => ({
        item: items[place],
        stem: `${layout.folderOf(image)}/${keys.forItem(image)}`,
      }));
      const files =
        items[0].folder === NO_FOLDER ? [] : await job.run(packing, { folder: staging, images: copies });
      await writeDocuments(
        staging,
        layout.documents(images.map((image, place) => ({ ...image, file: files[place] ?? '' }))),
      );
    });
    const modelLabeled = items.filter(({ authority }) => authority === 'model').length;
    const lapsed = modelLabeled > 0 && lapsedAudits(db).length > 0 ? [LAPSED] : [];
    return { images: items.length, modelLabeled, folder, warnings: [...warnings, ...lapsed] };
  });
}

/** The labeled items, less those whose annotators are tied and those whose files are not as they were. */
async function settledItems(
  { db, folder }: Project,
  labeled: ExportedLabel[],
  job: Job,
): Promise<{ items: ExportedLabel[]; warnings: string[] }> {
  const away = foldersInUse(db).find(
    (source) => !existsSync(source.folder) && labeled.some((item) => item.folder === source.folder),
  );
  if (away) throw new UserError(folderIsAway(away.folder));
  const mishaps = await job.run(fileInspection, { project: folder, items: labeled });
  const ties = new Returns(db).conflicts().filter(({ kind }) => kind === 'tie');
  const lost = [...missingLabeled(db), ...labeled.flatMap(({ id, path }) => (mishaps.has(id) ? path : []))];
  const tied = new Set(ties.map(({ id }) => id));
  return {
    items: labeled.filter(({ id }) => !tied.has(id) && !mishaps.has(id)),
    warnings: [
      ties.length > 0 &&
        `The dataset leaves out ${count(ties.length, 'image')} on which the annotators are tied: ${someOf(ties.map(({ path }) => path))}. A label of your own settles a tie.`,
      lost.length > 0 &&
        `The dataset leaves out ${count(lost.length, 'labeled image')} whose files are gone, or have changed since the last scan: ${someOf(lost)}.`,
    ].filter((warning) => warning !== false),
  };
}
