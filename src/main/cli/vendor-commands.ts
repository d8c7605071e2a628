import { Command, Option } from '@commander-js/extra-typings';
import {
  DEFAULT_EXAMPLES,
  VENDOR_FORMATS,
  type Account,
  type Conflict,
  type Ledger,
  type Receipt,
  type Sent,
} from '../api/contract';
import { count } from '../common/words';
import { jsonOption, PROJECT, wholeNumber } from './options';
import { listed, notify, print } from './reports';
import { withSession } from './session';

export const exportCommand = new Command('export')
  .argument(...PROJECT)
  .description('pack the latest batch for labeling, or all labeled images as a dataset')
  .addOption(
    new Option('--format <name>', 'what kind of package')
      .choices([...VENDOR_FORMATS, 'dataset'] as const)
      .makeOptionMandatory(),
  )
  .requiredOption('--out <dir>', 'a new or empty folder')
  .option('--batch <id>', 'an earlier batch to export again', wholeNumber)
  .option('--jobs <n>', 'split it into this many packages', wholeNumber)
  .option('--examples <n>', 'labeled images to show of each class', wholeNumber, DEFAULT_EXAMPLES)
  .option('--classes <file>', 'a table of classes to offer besides those of the labels')
  .option('--base-url <url>', 'where the package will be online')
  .addOption(jsonOption())
  .action((project, { json, classes: list, ...request }) =>
    withSession(async ({ api, watch }) => {
      const { readClassList } = await import('../formats/class-list');
      const classes = list === undefined ? [] : await readClassList(list);
      print(await watch((call) => api.export({ project, classes, ...request }, call)), json, describeSent);
    }),
  );

export const receiveCommand = new Command('receive')
  .argument(...PROJECT)
  .argument('<file>', "a vendor's results, or a filled-in sheet")
  .description('take labels back')
  .option('--dry-run', 'say what would happen, and change nothing')
  .addOption(jsonOption())
  .action((project, file, { json, dryRun }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.receive({ project, file, dryRun }, call)), json, describeReceipt),
    ),
  );

export const ledgerCommand = new Command('ledger')
  .argument(...PROJECT)
  .description('show what was sent, returned and spent, and what needs another look')
  .option('--rework <file.csv>', 'write a sheet of the images to label again')
  .option('--undo <delivery>', 'take back a delivery, by its number', wholeNumber)
  .addOption(jsonOption())
  .action((project, { json, rework, undo }) =>
    withSession(async ({ api, watch }) => {
      if (undo !== undefined) await watch((call) => api.undoDelivery({ project, delivery: undo }, call));
      if (rework !== undefined) {
        const { file, images } = await watch((call) => api.saveRework({ project, out: rework }, call));
        notify(`${count(images, 'image')} to label again, in ${file}`);
      }
      print(await api.ledger({ project }), json, describeLedger);
    }),
  );

function describeSent({ batch, images, folder, jobs = 1, cost, report }: Sent): string[] {
  if (batch === undefined) return [`${count(images, 'labeled image')} exported to ${folder}`];
  return [
    `Batch ${batch}: ${count(images, 'image')}${jobs > 1 ? ` in ${jobs} jobs` : ''}${cost ? `, for ${cost},` : ''} exported to ${folder}`,
    `Your own report of it is ${report}`,
  ];
}

function describeReceipt({
  format,
  delivery,
  repeated,
  matched,
  labeled,
  skipped,
  missing,
  unknown,
  conflicts,
  newClasses,
}: Receipt): string[] {
  const saved = delivery
    ? `Saved. "labelpick ledger --undo ${delivery}" takes it back.`
    : 'This was a dry run, so nothing has changed.';
  return [
    `Read as     ${format}`,
    `Matched     ${count(matched, 'image')}, of which ${labeled.toLocaleString('en')} newly labeled`,
    `Skipped     ${count(skipped, 'image')}`,
    `Missing     ${count(missing.length, 'image')}`,
    ...listed(missing.map(({ key, path }) => `${key} (${path})`)),
    `Unknown     ${count(unknown.length, 'entry', 'entries')}`,
    ...listed(unknown.map(({ path, reason }) => `${path}: ${reason}`)),
    ...describeConflicts(conflicts),
    `New classes ${newClasses.length}`,
    ...listed(newClasses),
    repeated ? 'These answers were received before, so nothing has changed.' : saved,
  ];
}

function describeConflicts(conflicts: Conflict[]): string[] {
  const lineOf = ({ path, kind, votes, label }: Conflict): string =>
    `${path}: ${votes.map((vote) => `${vote.class} (${vote.votes})`).join(', ')}. ${kind === 'tie' ? 'A tie; label it yourself.' : `Your own label, ${label}, stays.`}`;
  return [`Conflicting ${count(conflicts.length, 'image')}`, ...listed(conflicts.map(lineOf))];
}

function describeLedger({ batches, deliveries, conflicts }: Ledger): string[] {
  const linesOf = ({
    batch,
    state,
    sent,
    returned,
    owed,
    cost,
    spent,
    checks,
    rework,
  }: Account): string[] => [
    `${`Batch ${batch}`.padEnd(11)} ${sent} sent, ${returned} returned, ${state === 'sent' ? `${owed} owed` : state}${cost ? `; ${spent} spent of ${cost}` : ''}`,
    ...listed([
      ...(checks.sent > 0 ? [`${checks.right} of ${count(checks.answered, 'answered check')} right`] : []),
      ...rework.map(({ key, path, reason }) => `To rework: ${key} (${path}), ${reason}`),
    ]),
  ];
  return [
    ...(batches.length > 0 ? batches.flatMap(linesOf) : ['No batch has been exported.']),
    ...deliveries.map(
      ({ id, file, images }) => `${`Delivery ${id}`.padEnd(11)} ${count(images, 'image')} from ${file}`,
    ),
    ...describeConflicts(conflicts),
  ];
}
