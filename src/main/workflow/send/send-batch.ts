import { join } from 'node:path';
import { rollup, sort } from 'd3-array';
import { fillFolder } from '../../common/staged-folder';
import { byName } from '../../common/words';
import { VENDORS, type VendorName } from '../../formats/vendors';
import { instructionsPage } from '../../formats/vendors/instructions';
import type { Vendor } from '../../formats/vendors/vendor';
import { markSent } from '../../store/batches';
import { inTransaction } from '../../store/database';
import { withJobLock } from '../../store/job-lock';
import { labeledItems, saveOfferedClasses } from '../../store/labels';
import type { Project } from '../../store/project';
import { NO_FOLDER, poolRoot } from '../../store/roots';
import { exportKeys } from '../../store/settings';
import { batchItems } from '../batch-items';
import type { Job } from '../tasks';
import { batchToSend } from './batch-choice';
import { destination, writeDocuments } from './destination';
import { examplesFor } from './examples';
import { costOfJobs, splitIntoJobs } from './jobs';
import { addressFor, checkClasses, checkImages } from './limits';
import { reportFile, writeReport } from './report';

export interface SendRequest {
  format: VendorName;
  out: string;
  /** By default, the latest. */
  batch?: number;
  jobs: number;
  /** For each class. */
  examples: number;
  /** Besides those of the labels. */
  classes: string[];
  baseUrl?: string;
}

export interface Sent {
  batch: number;
  images: number;
  folder: string;
  jobs: number;
  cost: string | null;
  report: string;
}

/** Exports a batch, all or nothing. That freezes a draft: its items are then pending. */
export function sendBatch(project: Project, request: SendRequest, job: Job): Promise<Sent> {
  const { db } = project;
  const vendor: Vendor = VENDORS[request.format];
  return withJobLock(project.folder, job, async () => {
    const [batch, folder, address] = [
      batchToSend(db, request.batch),
      destination(db, request.out),
      addressFor(vendor, request.baseUrl),
    ];
    const classes = [...new Set([...labeledItems(db).map((item) => item.class), ...request.classes])].sort(
      byName,
    );
    const hasImages = poolRoot(db)?.folder !== NO_FOLDER;
    checkClasses(vendor, classes);
    const items = sort(await batchItems(db, batch, job), (item) => item.workOrder);
    const jobs = splitIntoJobs(items, request.jobs);
    checkImages(vendor, jobs, hasImages);
    const cost = costOfJobs(db, batch, jobs);
    const keyOf = exportKeys(db);

    async function fill(staging: string): Promise<void> {
      if (batch.state === 'draft') await writeReport(project, batch, { cost, jobs: jobs.length }, job);
      const examples = hasImages ? examplesFor(project, items, request.examples) : [];
      for (const [place, members] of jobs.entries()) {
        const part = jobs.length > 1 ? `job-${padded(place + 1, jobs.length, 1)}/` : '';
        const images = [
          ...members.map((item) => ({
            item,
            stem: `images/${padded(item.workOrder, items.length, 4)}-${keyOf(item.id)}`,
          })),
          ...examples.map((item, turn) => ({ item, stem: `examples/${turn + 1}`, isExample: true })),
        ];
        const files = hasImages
          ? await job.run('pack', { folder: join(staging, part), images, mostBytes: vendor.limits?.bytes })
          : members.map(({ path }) => path);
        const order = {
          images: members.map(({ id }, turn) => ({ file: files[turn], key: keyOf(id) })),
          classes,
          address: address && address + part,
        };
        const exampleFiles = rollup(
          examples.keys(),
          (turns) => turns.map((turn) => files[members.length + turn]),
          (turn) => examples[turn].class,
        );
        const title = `Batch ${batch.id}${part && `, job ${place + 1} of ${jobs.length}`}`;
        await writeDocuments(join(staging, part), {
          ...vendor.documents(order),
          'instructions.html': instructionsPage(title, vendor, order, exampleFiles),
        });
      }
    }

    await fillFolder(folder, fill, () =>
      inTransaction(db, () => {
        markSent(db, batch, folder, cost);
        saveOfferedClasses(db, classes);
      }),
    );
    if (address && request.baseUrl === undefined)
      job.notify(
        `The package points to ${address}. Put the real address there, or export again with it (--base-url).`,
      );
    return {
      batch: batch.id,
      images: items.length,
      folder,
      jobs: jobs.length,
      cost,
      report: reportFile(project, batch),
    };
  });
}

/** Labeling tools sort names by letter. */
function padded(number: number, largest: number, fewestDigits: number): string {
  return String(number).padStart(Math.max(fewestDigits, String(largest).length), '0');
}
