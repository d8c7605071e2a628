// What the commands print for people. With --json they print the value itself.
import { TASK_NAMES, type Batch, type Device, type Rule, type Status } from '../api/contract';
import { count, someOf } from '../common/messages/words';

const MOST_LISTED = 20;

export function describeStatus(status: Status): string[] {
  const { project, features, labeled, pending, skipped, batches } = status;
  const classes = Object.entries(status.classes).map(
    ([name, images]) =>
      `${name} (${status.boxes ? `${count(status.boxes[name], 'box', 'boxes')} in ${count(images, 'image')}` : images})`,
  );
  return [
    `Project   ${project}`,
    ...(status.task === TASK_NAMES[0] ? [] : [`Task      ${status.task}`]),
    `Pool      ${describePool(status)}`,
    ...listed(status.poolFolders.length > 1 ? status.poolFolders.map(describeFolder) : []),
    ...listed(
      status.copies > 0
        ? [`${count(status.copies, 'more is a copy', 'more are copies')} of labeled or pending images`]
        : [],
    ),
    ...status.heldOut.flatMap(({ attribute, groups, images }) =>
      listed([
        `${images.toLocaleString('en')} of them held out for testing, by ${attribute}: ${someOf(groups, 8)}`,
      ]),
    ),
    ...listed(
      status.withheld.images > 0
        ? [`${status.withheld.images.toLocaleString('en')} of them stay home, by the rules`]
        : [],
    ),
    ...listed(
      status.kept + status.excluded > 0
        ? [`${status.kept} kept, and ${status.excluded} more never to be sent`]
        : [],
    ),
    `Labeled   ${count(labeled, 'image')} in ${count(classes.length, 'class', 'classes')}`,
    ...listed(classes),
    ...(status.promise
      ? [`By model  ${count(status.modelLabeled, 'more image')}`, ...listed([status.promise])]
      : []),
    `Pending   ${count(pending, 'image')}`,
    `Features  ${features ?? 'none yet'}`,
    ...(status.predictions
      ? [
          `Predicted ${count(status.predictions.images, 'image')}, from ${status.predictions.location}: ${status.predictions.readAs}`,
        ]
      : []),
    ...status.metadata.map(
      ({ location, images, columns }) =>
        `Metadata  ${someOf(columns, 8)} of ${count(images, 'image')}, from ${location}`,
    ),
    ...status.neverSend.map(describeRule),
    `Skipped   ${count(skipped.length, 'file')}`,
    ...listed(skipped.map(({ path, reason }) => `${path}: ${reason}`)),
    ...batches.map(describeBatch),
  ];
}

function describeRule({ condition, images, unjudged }: Rule): string {
  const inDoubt = unjudged > 0 ? `, for ${unjudged.toLocaleString('en')} of which it cannot be judged` : '';
  return `Rule      Never send ${condition}: ${count(images, 'image')}${inDoubt}`;
}

function describeFolder({ folder, items, isAway }: Status['poolFolders'][number]): string {
  return `${folder}: ${count(items, 'image')}${isAway ? ', not connected' : ''}`;
}

function describePool({ hasImages, poolFolder, poolFolders, pool }: Status): string {
  if (poolFolders.length > 1)
    return `${count(pool, 'image')} to choose from, in ${poolFolders.length} folders`;
  if (!hasImages) return `${count(pool, 'row')} to choose from`;
  return poolFolder ? `${count(pool, 'image')} to choose from, in ${poolFolder}` : 'none yet';
}

export function listed(lines: string[]): string[] {
  const rest = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more; --json lists all`] : [];
  return [...lines.slice(0, MOST_LISTED), ...rest].map((line) => `            ${line}`);
}

function describeBatch({
  id,
  state,
  budget,
  settings,
  stale,
  exportedTo,
  audit,
  costRange,
  ...batch
}: Batch): string {
  const cost = costRange ? `${costRange.low} to ${costRange.high}` : batch.cost;
  const condition = {
    draft: stale ? 'a draft, out of date' : 'a draft',
    sent: `exported to ${exportedTo}`,
    cancelled: 'cancelled',
  };
  return `${`Batch ${id}`.padEnd(9)} ${count(budget, 'image')} ${audit ? 'as an audit' : `by ${settings.strategy}`}${cost ? ` for ${cost}` : ''}, ${condition[state]}`;
}

export function describeDevice({ backend, device, advice }: Device): string[] {
  return [`Back end  ${backend}`, `Device    ${device}`, ...advice.map((line) => `Faster    ${line}`)];
}

/** File and class names are the user's text, and a terminal would obey control characters in them. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, '\uFFFD');
}

export function print<Value>(
  value: Value,
  json: boolean | undefined,
  describe: (value: Value) => string[],
): void {
  console.log(json ? JSON.stringify(value, null, 2) : describe(value).map(printable).join('\n'));
}

/** For what is neither a result nor an error. */
export function notify(line: string): void {
  console.error(printable(line));
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) notify(`Warning: ${warning}`);
}

/** After an exclusion. `how` says what would exclude them too. */
export function offerBursts(names: string[], how: string): void {
  if (names.length > 0)
    notify(
      `${count(names.length, 'more image')} of the same bursts can still be sent: ${someOf(names)}. ${how}`,
    );
}

export function printStatus(status: Status, json: boolean | undefined): void {
  print(status, json, describeStatus);
  warnAbout(status);
}

export function warnAbout({ warnings, unread, featureAdvice }: Status): void {
  warn(warnings);
  if (unread > 0)
    warn([`About ${count(unread, 'file')} of the pool are not read yet. "labelpick add" goes on with them.`]);
  if (featureAdvice)
    notify(`${featureAdvice} For better features, add --quality balanced, which uses DINOv2.`);
}
