import { describeReach, type Batch, type Status } from '../api/contract';
import type { Spelled } from '../api/labelpick';
import { count, someOf } from '../common/messages/words';
import { listed, notify, print, warn, type Lines } from './output';

export function printStatus(status: Spelled<Status>, json: boolean | undefined, more?: Lines): void {
  print(status, json, describeStatus(status), more);
  warnAbout(status);
}

export function warnAbout({ warnings, unread, featureAdvice }: Spelled<Status>): void {
  warn(
    warnings,
    unread > 0 &&
      `About ${count(unread, 'file')} of the pool are not read yet. "labelpick add" goes on with them.`,
  );
  notify(featureAdvice);
}

function describeStatus(status: Spelled<Status>): Lines {
  const { poolFolders, copies, withheld, kept, excluded, predictions, promise, skipped } = status;
  const classes = Object.entries(status.classes).map(
    ([name, images]) =>
      `${name} (${status.boxes ? `${count(status.boxes[name], 'object')} in ${count(images, 'image')}` : images})`,
  );
  return [
    `Project   ${status.project}`,
    `Task      ${status.task}`,
    `Pool      ${describePool(status)}`,
    poolFolders.length > 1 && listed(poolFolders.map(describeFolder)),
    listed(
      copies > 0 && `${count(copies, 'more is a copy', 'more are copies')} of labeled or pending images`,
      status.heldOut.map(
        ({ attribute, groups, images }) =>
          `${images.toLocaleString('en')} of them held out for testing, by ${attribute}: ${someOf(groups, 8)}`,
      ),
      withheld.images > 0 && `${withheld.images.toLocaleString('en')} of them stay home, by the rules`,
      kept + excluded > 0 && `${kept} kept, and ${excluded} more never to be sent`,
    ),
    `Labeled   ${count(status.labeled, 'image')} in ${count(classes.length, 'class', 'classes')}`,
    listed(classes),
    promise && [`By model  ${count(status.modelLabeled, 'more image')}`, listed(promise)],
    `Pending   ${count(status.pending, 'image')}`,
    `Features  ${status.features ?? 'none yet'}`,
    predictions &&
      `Predicted ${count(predictions.images, 'image')}, from ${someOf(predictions.sources.map(({ location }) => location))}: ${predictions.readAs}`,
    status.metadata.map(
      ({ location, images, columns }) =>
        `Metadata  ${someOf(columns, 8)} of ${count(images, 'image')}, from ${location}`,
    ),
    status.neverSend.map((rule) => `Rule      Never send ${rule.condition}: it ${describeReach(rule)}`),
    `Skipped   ${count(skipped.length, 'file')}`,
    listed(skipped.map(({ path, reason }) => `${path}: ${reason}`)),
    status.batches.map(describeBatch),
  ];
}

function describeFolder({ folder, items, isAway }: Status['poolFolders'][number]): string {
  return `${folder}: ${count(items, 'image')}${isAway ? ', not connected' : ''}`;
}

function describePool({ hasImages, poolFolders, pool }: Status): string {
  if (!hasImages) return `${count(pool, 'row')} to choose from`;
  const place = poolFolders.length > 1 ? `${poolFolders.length} folders` : poolFolders.at(0)?.folder;
  return place ? `${count(pool, 'image')} to choose from, in ${place}` : 'none yet';
}

function describeBatch(batch: Batch): string {
  const { id, state, budget, settings, audit, costRange } = batch;
  const isOwn = state !== 'draft' && !batch.exportedTo;
  const cost = !isOwn && (costRange ? `${costRange.low} to ${costRange.high}` : batch.cost);
  const states = {
    draft: batch.stale ? 'a draft, out of date' : 'a draft',
    sent: batch.exportedTo ? `exported to ${batch.exportedTo}` : 'yours to label',
    cancelled: 'cancelled',
  };
  return `${`Batch ${id}`.padEnd(9)} ${count(budget, 'image')} ${audit ? 'as an audit' : `by ${settings.strategy}`}${cost ? ` for ${cost}` : ''}, ${states[state]}`;
}
