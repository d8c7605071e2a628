import { join } from 'node:path';
import { rollup } from 'd3-array';
import { writeFiles } from '../../common/files/staged-folder';
import { PAGE_FILE } from '../../domain/labeling/package-page';
import type { Guess } from '../../domain/labeling/worklist';
import type { LabelClass } from '../../domain/labels/record';
import type { TaskName } from '../../domain/labels/task';
import { instructionsPage } from '../../formats/vendors/instructions';
import { packagePage } from '../../formats/vendors/package-page';
import type { Package, Vendor } from '../../formats/vendors/vendor';
import type { StoredBatch } from '../../store/batches';
import { NO_FOLDER } from '../../store/sources';
import type { Job } from '../../worker/routine';
import type { BatchItem } from '../draft/batch-items';
import type { Example } from './examples';
import { pageOrderOf } from './page-order';
import { imageWriting } from './routines';

interface Shipment {
  /** What all its packages share. */
  order: Omit<Package, 'images'>;
  batch: StoredBatch;
  task: TaskName;
  /** The project's classes. */
  known: LabelClass[];
  vendor: Vendor;
  packages: (BatchItem & { key: string })[][];
  examples: Example[];
  descriptions: Map<string, string>;
  prelabels?: Map<number, Guess>;
}

/** Several packages get a folder each. */
export async function writePackages(root: string, shipment: Shipment, job: Job): Promise<void> {
  const { batch, vendor, packages, examples, descriptions, prelabels } = shipment;
  for (const [place, members] of packages.entries()) {
    const part = packages.length > 1 ? `job-${padded(place + 1, packages.length, 1)}/` : '';
    const folder = join(root, part);
    const images = [
      ...members.map((item) => ({
        item,
        stem: `images/${padded(item.workOrder, batch.size, 4)}-${item.key}`,
      })),
      ...examples.map(({ item, shapes }, turn) => ({ item, stem: `examples/${turn + 1}`, outlined: shapes })),
    ];
    const written =
      members[0].folder !== NO_FOLDER
        ? await job.run(imageWriting, { folder, images, mostBytes: vendor.limits?.bytes })
        : members.map(({ path }) => ({ file: path }));
    const order = {
      ...shipment.order,
      images: members.map((item, turn) => ({
        ...item,
        ...written[turn],
        prelabel: prelabels?.get(item.id)?.label,
      })),
      address: shipment.order.address?.concat(part),
    };
    const shown = rollup(
      examples.keys(),
      (turns) => turns.map((turn) => written[members.length + turn].file),
      (turn) => examples[turn].class,
    );
    const title = `Batch ${batch.id}${part && `, job ${place + 1} of ${packages.length}`}`;
    const instructions = instructionsPage(title, vendor, order, { examples: shown, descriptions });
    await writeFiles(folder, { ...vendor.documents(order), 'instructions.html': instructions });
    if (!order.hasPage) continue;
    const page = pageOrderOf(order, {
      ...shipment,
      title,
      members: order.images,
      examples: examples.map((example, turn) => ({ ...example, ...written[members.length + turn] })),
      guesses: prelabels,
    });
    await writeFiles(folder, { [PAGE_FILE]: packagePage(page) });
  }
}

/** Labeling tools sort names by letter. */
function padded(number: number, largest: number, fewestDigits: number): string {
  return String(number).padStart(Math.max(fewestDigits, String(largest).length), '0');
}
