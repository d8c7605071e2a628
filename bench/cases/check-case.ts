import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { extent, mean, sort } from 'd3-array';
import sharp from 'sharp';
import { LabelpickError, type Labelpick } from '../../src/main/api/labelpick';
import { scratchFolder } from '../support/places';
import { expectedIn, type Box, type Boxes, type Expected } from './expected';
import {
  exportedBoxes,
  exportedLabels,
  exportedPrelabels,
  packedPool,
  picksWhere,
  type Trial,
} from './exports';

const PIXELS_OFF = 1.5;
const LEAST_CORRELATION = 0.8;
const SCRATCH = scratchFolder();

/** Throws at the first key that does not hold. Returns a remark if the case holds by one of its ways out. */
export async function checkCase(labelpick: Labelpick, folder: string): Promise<string> {
  const expected = expectedIn(folder);
  const scratch = join(SCRATCH, crypto.randomUUID());
  const api = labelpick.plain({ signal: new AbortController().signal });
  const trial = { api, folder, scratch, project: join(scratch, 'case.labelpick') };
  const saysSo = (text: string): boolean =>
    expected.or_says.some((word) => text.toLowerCase().includes(word.toLowerCase()));

  let warnings;
  try {
    // The case's own name may have the word.
    warnings = (await takeInputs(trial, expected)).join('\n').replaceAll(folder, '');
  } catch (error) {
    if (error instanceof LabelpickError && saysSo(error.message.replaceAll(folder, '')))
      return ', by a refusal';
    throw error;
  }
  const status = await api.status({ project: trial.project });
  const skipped = status.skipped.filter(
    ({ path }) => expected.or_skipped === true || expected.or_skipped.includes(path),
  );
  for (const { path, reason } of skipped)
    assert.doesNotMatch(reason, /damaged/i, `${path} is whole: ${reason}`);
  const isWarned = saysSo(warnings);
  const mayLack = [...skipped.map(({ path }) => path), ...(isWarned ? expected.may_lack : [])];

  if (expected.images !== undefined && !isWarned)
    expectEqual('images', status.items + skipped.length, expected.images);
  if (expected.predicted !== undefined)
    expectEqual('predicted', status.predictions?.images, expected.predicted);
  if (expected.labels && !(expected.or_warns && warnings.includes(expected.or_warns)))
    await checkLabels(trial, expected.labels, mayLack);
  if (expected.looks_like) await checkPictures(trial, expected.looks_like, expected);
  if (expected.boxes) expectBoxes('boxes', await exportedBoxes(trial), expected.boxes, mayLack);
  for (const entry of expected.where) await checkCondition(trial, entry);
  if (expected.prelabels) expectBoxes('prelabels', await exportedPrelabels(trial), expected.prelabels);
  return isWarned ? ', with a warning' : '';
}

/** Returns the warnings, and why entries were left out. */
async function takeInputs({ api, project, folder }: Trial, expected: Expected): Promise<string[]> {
  const reviews = [];
  const warnings: string[] = [];
  for (const args of [expected.args, ...(expected.then_args ? [expected.then_args] : [])]) {
    const added = await api.add({ ...requestOf(args, folder), project, features: 'builtin' });
    warnings.push(...added.warnings);
    reviews.push(...(added.reviews ?? []));
  }
  for (const file of expected.receive) {
    try {
      reviews.push(await api.receive({ project, file: join(folder, file) }));
    } catch (error) {
      // To refuse one file, and say why, is a way to warn.
      if (!(error instanceof LabelpickError)) throw error;
      warnings.push(error.message);
    }
  }
  return warnings.concat(
    reviews.flatMap(({ understood }) => [
      ...understood.warnings,
      ...understood.leftOut.map(({ reason }) => reason),
    ]),
  );
}

function requestOf(args: string[], folder: string) {
  const text = { type: 'string' } as const;
  const { task, ...paths } = parseArgs({
    args,
    options: { pool: text, labels: text, predictions: text, metadata: text, task: text },
  }).values;
  const [pool, labels, predictions, metadata] = [
    paths.pool,
    paths.labels,
    paths.predictions,
    paths.metadata,
  ].map((path) => path && join(folder, path));
  return { task, pool, labels, predictions, metadata: metadata ? [metadata] : undefined };
}

function expectEqual(key: string, found: unknown, right: unknown): void {
  assert(isDeepStrictEqual(found, right), `${key}: ${JSON.stringify(found)}, not ${JSON.stringify(right)}`);
}

function without<Value>(
  right: Record<string, Value>,
  lacking: string[],
  found: object,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(right).filter(([name]) => name in found || !lacking.includes(name)),
  );
}

async function checkLabels(
  trial: Trial,
  labels: NonNullable<Expected['labels']>,
  mayLack: string[],
): Promise<void> {
  const rows = await exportedLabels(trial);
  const areLists = Object.values(labels).some(Array.isArray);
  const found = Object.fromEntries(
    rows.map((row) => (areLists ? [row.name, sort(row.tags)] : [row.path, row.label])),
  );
  expectEqual('labels', found, without(labels, mayLack, found));
}

/** A dataset has the original files, so these are the pictures that a vendor gets from a project without the labels. */
async function checkPictures(
  labeled: Trial,
  like: string,
  { args, min_grey_range }: Expected,
): Promise<void> {
  const trial = { ...labeled, project: join(labeled.scratch, 'unlabeled.labelpick') };
  await trial.api.add({
    project: trial.project,
    pool: requestOf(args, trial.folder).pool,
    features: 'builtin',
  });
  const folder = join(await packedPool(trial, { format: 'folder' }), 'images');
  const reference = await greysOf(join(trial.folder, like));
  for (const name of readdirSync(folder)) {
    const greys = await greysOf(join(folder, name));
    const [darkest = 0, brightest = 0] = extent(greys);
    assert(brightest - darkest >= min_grey_range, `${name} has only ${brightest - darkest} levels of grey`);
    assert(Math.abs(correlation(greys, reference)) >= LEAST_CORRELATION, `${name} is not like ${like}`);
  }
}

function greysOf(file: string): Promise<Buffer> {
  return sharp(file)
    .flatten({ background: '#fff' })
    .resize(48, 32, { fit: 'fill' })
    .toColourspace('b-w')
    .raw()
    .toBuffer();
}

function correlation(a: Buffer, b: Buffer): number {
  const covariance = (x: Buffer, y: Buffer): number =>
    (mean(x, (value, at) => value * y[at]) ?? NaN) - (mean(x) ?? NaN) * (mean(y) ?? NaN);
  return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));
}

function expectBoxes(key: string, found: Boxes, right: Boxes, mayLack: string[] = []): void {
  expectEqual(
    `images with ${key}`,
    sort(Object.keys(found)),
    sort(Object.keys(without(right, mayLack, found))),
  );
  for (const [name, boxes] of Object.entries(found)) {
    const areAlike =
      boxes.length === right[name].length &&
      right[name].every((box) => boxes.some((own) => isNear(own, box)));
    if (!areAlike) expectEqual(`${key} of ${name}`, boxes, right[name]);
  }
}

function isNear([name, ...edges]: Box, [rightName, ...rightEdges]: Box): boolean {
  return (
    (rightName ?? name) === name &&
    edges.every((edge, side) => Math.abs(edge - rightEdges[side]) <= PIXELS_OFF)
  );
}

async function checkCondition(trial: Trial, { any_of, gives }: Expected['where'][number]): Promise<void> {
  for (const condition of any_of) {
    const picks = await picksWhere(trial, condition, gives.length);
    const areAll = ((await picksWhere(trial, condition, gives.length + 1))?.length ?? 0) <= gives.length;
    if (areAll && isDeepStrictEqual(sort(picks ?? []), sort(gives))) return;
  }
  assert.fail(`where: none of ${any_of.join(', ')} passes just ${gives.join(', ')}`);
}
