import { classesOf } from '../../domain/labels/label';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { version } from '../../../../package.json';
import { trainingLabels } from '../../../tasks/training-labels';
import { countBy } from '../../common/collections/count-by';
import {
  count,
  describeCostRange,
  flagOf,
  percent,
  percentWithRange,
  someOf,
} from '../../common/messages/words';
import { costRangeOf } from '../../domain/prices/box-count';
import { isUntilSpent } from '../../domain/prices/pricing';
import { nameOfMeasure } from '../../domain/results/forecast';
import { textOf } from '../../domain/values/message';
import { number } from '../../domain/values/words';
import { describeChoice } from '../../features/choice';
import { batchReportPage } from '../../formats/reports/batch-report';
import { extractorOf } from '../../sources/features/extractor-choice';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { countTestImages, pickedIds } from '../../store/picks';
import { projectName, type Project } from '../../store/project';
import { countUnread } from '../../store/settings';
import { skippedFiles } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { batchComparison } from '../draft/routines';
import { healthOf } from '../health/health';
import { surveying } from '../health/routines';
import { requireSurvey } from '../health/survey';
import { termsOfTask } from '../results/metric';
import { writeResults } from '../results/report';
import { RESULTS_PAGE } from '../results/report-file';

const FEW_LABELS = 10;

type Bill = { cost: string | null; packages: number };

export function reportFile({ folder }: Pick<Project, 'folder'>, { id }: StoredBatch): string {
  return join(folder, 'reports', `batch-${id}.html`);
}

/** Of a draft that is about to be frozen, since the pool that it is compared with then changes. */
export async function writeReport(project: Project, batch: StoredBatch, bill: Bill, job: Job): Promise<void> {
  const { db, folder } = project;
  await job.run(surveying, { project: folder });
  const compared = batch.audit ? undefined : await job.run(batchComparison, { project: folder });
  const extractor = extractorOf(db);
  const page = batchReportPage({
    title: `${projectName(folder)}: batch ${batch.id}`,
    facts: summaryOf(db, batch, bill),
    comparison: compared,
    gaps: gapsOf(project, batch),
    results: await writeResults(project, job, { isBrief: true }),
    resultsPage: RESULTS_PAGE,
    command: commandFor(folder, batch),
    versions: `labelpick ${version}${compared ? ` on the ${compared.backend} back end` : ''}. The features are ${extractor ? describeChoice(extractor) : 'none'}`,
  });
  await writeFile(reportFile(project, batch), page);
}

function summaryOf(db: Database, batch: StoredBatch, { cost, packages }: Bill) {
  const { size, money, poolSize, settings, pricing, audit, forecast } = batch;
  const range = costRangeOf(batch);
  const parts = [size - settings.testSample - settings.checks, settings.testSample, settings.checks];
  const facts = new Map([
    ['Images', `${number(size)} in ${count(packages, 'job')}; the pool had ${number(poolSize)}`],
    [`${audit ? 'Audit' : 'Selected'}, test sample, checks`, parts.map(number).join(', ')],
    [
      pricing?.kind === 'hourly' || range ? 'Estimated cost' : 'Cost',
      `${range ? describeCostRange(range) : (cost ?? 'No prices were given')}${money ? `, of a budget of ${money}` : ''}`,
    ],
  ]);
  if (forecast) {
    const [{ metric }, { measure }] = [termsOfTask(db), forecast];
    facts.set(`Expected ${nameOfMeasure({ metric, measure })} after it`, percentWithRange(forecast));
  }
  if (audit)
    facts.set(
      `Model labels expected, at ${percent(audit.maxError)} error${audit.maxClassLoss < 1 ? ` and ${percent(audit.maxClassLoss)} of a class` : ''}`,
      `About ${number(audit.saves)} of ${number(audit.covers)}`,
    );
  return [...facts];
}

function gapsOf(project: Project, batch: StoredBatch): string[] {
  const { db } = project;
  const { clusters, findings } = healthOf(project, requireSurvey(project));
  const picked = new Set(pickedIds(db, batch));
  const missed = batch.audit ? [] : clusters.filter((ids) => !ids.some((id) => picked.has(id)));
  const thin = [
    ...countBy(
      trainingLabels(db).items.flatMap(({ label }) => classesOf(label)),
      String,
    ),
  ].flatMap(([name, labels]) => (labels < FEW_LABELS ? name : []));
  const [suspects = 0, skipped, unread] = [
    findings.find(({ name }) => name === 'suspectLabels')?.images,
    skippedFiles(db).length,
    countUnread(db),
  ];
  return [
    ...batch.notes.map(textOf),
    missed.length > 0 &&
      `No image was picked from ${count(missed.length, 'cluster')} far from every label, with ${count(missed.flat().length, 'image')}.`,
    thin.length > 0 && `Classes with fewer than ${FEW_LABELS} labels were judged poorly: ${someOf(thin, 8)}.`,
    suspects > 0 && `The selection took ${count(suspects, 'suspect label')} to be right.`,
    skipped + unread > 0 &&
      `${count(skipped + unread, 'file')} could not be read or had not been, and had no chance.`,
    batch.settings.testSample + countTestImages(db) === 0 &&
      'There is no test sample. Selected images are a biased test set, so do not measure accuracy on them.',
    batch.settings.checks === 0 && "There are no check images, so the vendor's accuracy will not be known.",
  ].filter((gap) => gap !== false);
}

function commandFor(folder: string, { settings, pricing, money, size, audit }: StoredBatch): string {
  const { strategy, options, blockSize, seed, folderCap, where, caps, holdOutBy, testSample, checks } =
    settings;
  const flags = {
    ...(money ? { money } : { budget: size }),
    ...(pricing?.kind === 'flat' && { price: pricing.price }),
    ...(pricing?.kind === 'boxes' && { price: pricing.price, pricePerBox: pricing.perBox }),
    ...(pricing?.kind === 'table' && { prices: pricing.file, price: pricing.otherwise }),
    ...(pricing?.kind === 'hourly' && {
      hourlyRate: pricing.rate,
      baseSeconds: pricing.baseSeconds,
      extraSeconds: pricing.extraSeconds,
    }),
    ...(audit
      ? { maxError: audit.maxError, maxClassLoss: audit.maxClassLoss }
      : { strategy, ...options, blockSize }),
    seed,
    folderCap: folderCap?.most,
    folderDepth: folderCap?.depth,
    where,
    cap: caps?.map(({ column, most }) => `${column}=${most}`),
    holdOutBy,
    testSample: testSample || undefined,
    checks: checks || undefined,
  };
  const words = Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []].flat().flatMap((each) => [flagOf(name), String(each)]),
  );
  const quoted = (word: string): string =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const switches = [...(audit ? ['--audit'] : []), ...(isUntilSpent(pricing) ? [flagOf('untilSpent')] : [])];
  return ['labelpick', 'select', folder, ...switches, ...words].map(quoted).join(' ');
}
