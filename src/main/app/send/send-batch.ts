import { difference, sort } from 'd3-array';
import { taskOf } from '../../../tasks';
import { trainingLabels } from '../../../tasks/training-labels';
import { fillFolder } from '../../common/files/staged-folder';
import { UserError } from '../../common/messages/errors';
import { count, byName, someOf } from '../../common/messages/words';
import type { Item } from '../../domain/items/item';
import { costRangeOf } from '../../domain/prices/box-count';
import { isUntilSpent } from '../../domain/prices/pricing';
import { joined } from '../../domain/values/message';
import type { Vendor } from '../../formats/vendors/vendor';
import { fileInspection } from '../../sources/routines';
import { itemNamer } from '../../store/items';
import type { Project } from '../../store/project';
import { hasRows } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { batchItems } from '../draft/batch-items';
import { batchToSend } from '../draft/staleness';
import { surveying } from '../health/routines';
import { ClassBook } from '../labels/class-book';
import { forecastDraft } from '../results/forecast';
import { refreshReport } from '../results/report';
import { classesToOffer } from './class-names';
import { contentsOf, requireStillCleared } from './contents';
import type { ExportRequest, Written } from './contract';
import { journalOf } from './departure';
import { frozenPicks } from './freeze';
import { addressFor, checkLimits } from './limits';
import { lostAmong } from './lost';
import { costOfPackages, splitIntoPackages } from './packages';
import { prelabelsFor } from './prelabels';
import { reportFile, writeReport } from './report';
import { describeDoubts, withheldAmong, withheldInPool } from './withheld';
import { writePackages } from './write-packages';

/** Exports a batch, all or nothing. That freezes a draft: its items are then pending. */
export async function sendBatch(
  project: Project,
  vendor: Vendor,
  request: ExportRequest,
  job: Job,
): Promise<Written> {
  const [{ db }, folder] = [project, request.out];
  if (vendor.caution) job.notify(vendor.caution);
  const batch = batchToSend(db, request.batch);
  const address = addressFor(vendor, request.baseUrl);
  const descriptions = await classesToOffer(db, request);
  const classes = [...descriptions.keys()].sort(byName);
  const [isDraft, task] = [batch.state === 'draft', taskOf(db)];
  if (vendor.serves?.(task.formats) === false)
    throw new UserError(
      `labelpick cannot read the ${task.name} that ${vendor.title} gives back. Choose another tool.`,
    );
  const hasPage = vendor.isPlain === true && !hasRows(db);
  const order = { task: task.formats, classes, address, hasPage, mustUsePage: isUntilSpent(batch.pricing) };
  const picks = frozenPicks(db, batch);
  const ranked = (await batchItems(db, batch, job)).map((item, place) => ({
    ...item,
    key: picks[place].key,
  }));
  const whole = splitIntoPackages(
    sort(ranked, (item) => item.workOrder),
    request.jobs ?? 1,
  );
  checkLimits(vendor, order, whole);
  const cost = costOfPackages(db, batch, whole);
  // The examples are those whose labels the survey doubts least.
  if (isDraft) await job.run(surveying, { project: project.folder });
  const contents = contentsOf(project, batch, request);
  const { examples, withheld } = contents;
  if (contents.images.length === 0)
    throw new UserError(
      joined(
        `None of the ${count(batch.size, 'image')} of batch ${batch.id} may be sent any more.`,
        ...describeDoubts(db),
      ),
    );
  const inspect = () => job.run(fileInspection, { project: project.folder, items: contents.images });
  const lost = isDraft ? [] : await lostAmong(contents.images, inspect);
  const going = new Set([...difference(contents.images, lost)].map(({ id }) => id));
  if (going.size === 0)
    throw new UserError(
      'The files of this batch are all gone, or have changed. Put them back, or cancel the batch.',
    );
  const packages = whole
    .map((members) => members.filter(({ id }) => going.has(id)))
    .filter(({ length }) => length > 0);
  const prelabels = request.prelabels ? await prelabelsFor(project, ranked, vendor, job) : undefined;
  if (isDraft) batch.forecast = await forecastDraft(project, batch, job);

  async function fill(staging: string): Promise<void> {
    if (isDraft) await writeReport(project, batch, { cost, packages: packages.length }, job);
    const known = new ClassBook(db).list();
    await writePackages(
      staging,
      { batch, task: task.name, known, vendor, order, packages, examples, descriptions, prelabels },
      job,
    );
    requireStillCleared(db, batch, contents);
  }

  const shown = examples.map(({ item }) => item.id);
  await fillFolder(
    folder,
    fill,
    journalOf(project, { batch, picks, classes, examples: shown, folder, cost }),
  );

  // Its images are pending now.
  if (isDraft) await refreshReport(project, job, { isBrief: true });

  const namesOf = (some: Item[]): string => someOf(some.map(itemNamer(db)));
  const notices = [
    !isDraft &&
      `This repeats batch ${batch.id}, which ${batch.exportedTo ? `went to ${batch.exportedTo}` : 'you took to label yourself'}. It orders nothing new; for that, select another batch.`,
    withheld.length > 0 &&
      `It leaves out ${count(withheld.length, 'image')} that may no longer be sent: ${namesOf(withheld)}.`,
    ...describeDoubts(db),
    lost.length > 0 &&
      `It leaves out ${count(lost.length, 'image')} whose files are gone or have changed: ${namesOf(lost)}.`,
    !hasRows(db) &&
      examples.length === 0 &&
      request.examples !== 0 &&
      trainingLabels(db).items.length > 0 &&
      "The package shows no examples, because your labeled images are all check images, never to be sent, outside the batch's conditions, or on a disk that is away.",
    request.baseUrl === undefined &&
      address && {
        text: `The package points to ${address}. Put the real address there, or export again with it.`,
        remedy: 'setAddress' as const,
      },
  ];
  for (const notice of notices) if (notice) job.notify(notice);
  return {
    batch: batch.id,
    images: going.size,
    examples: new Set(shown).size,
    withheld: isDraft ? withheldInPool(db) : withheldAmong(db, withheld),
    repeats: !isDraft,
    jobs: packages.length,
    prelabeled: prelabels && [...prelabels.keys()].filter((id) => going.has(id)).length,
    cost,
    costRange: costRangeOf(batch),
    report: batch.isTaken ? undefined : reportFile(project, batch),
  };
}
