import { Command, InvalidArgumentError } from '@commander-js/extra-typings';
import type { Account, Ledger } from '../api/contract';
import { count, describeCostRange } from '../common/words';
import { dryRunOption, expectOption, jsonOption, PROJECT, wholeNumber, withReadingOptions } from './options';
import {
  describeConflicts,
  describeOutcome,
  describeReceipt,
  endOfReceipt,
  failIfOutdated,
} from './outcomes';
import { listed, notify, print, warn } from './reports';
import { withSession } from './session';

export const receiveCommand = withReadingOptions(new Command('receive').argument(...PROJECT))
  .argument('<file>', "a vendor's results, or a filled-in sheet")
  .description('take labels back')
  .option('--annotator <name>', 'whose answers these are, so that they count beside those of others')
  .option('--batch <id>', 'the batch that it answers, if its entries do not say', wholeNumber)
  .option('--map <typo=class>', 'take a spelling for a class, now and from now on; repeatable', addPair)
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, file, { json, ...request }) =>
    withSession(async ({ api, watch }) => {
      const receipt = await watch((call) => api.receive({ project, file, ...request }, call));
      print(receipt, json, () => [...describeReceipt(receipt), endOfReceipt(receipt, request)]);
      warn(receipt.understood.warnings);
      const { answeredBefore, possibleBatches, batches } = receipt;
      if (answeredBefore > 0 && request.annotator === undefined)
        warn([
          `It is taken as a correction of earlier answers on ${count(answeredBefore, 'image')}, and changes ${count(receipt.changed.length, 'label')}. If it is a second opinion, receive it with --annotator NAME instead.`,
        ]);
      if (possibleBatches.length > 1 && request.batch === undefined && !receipt.repeated)
        warn([
          `It could answer batch ${possibleBatches.join(' or ')}, and is booked to ${batches.join(' and ')}. For another, receive it with --batch instead.`,
        ]);
      failIfOutdated(receipt);
    }),
  );

type Pair = { from: string; to: string };

function addPair(text: string, earlier: Pair[] | undefined): Pair[] {
  const [, from, to] = /^(.+?)=(.+)$/s.exec(text) ?? [];
  if (!to)
    throw new InvalidArgumentError('Write the spelling, an equals sign and the class, such as owll=owl.');
  return [...(earlier ?? []), { from, to }];
}

export const ledgerCommand = new Command('ledger')
  .argument(...PROJECT)
  .description('show what was sent, returned and spent, and what needs another look')
  .option('--rework <file.csv>', 'write a sheet of the images to label again')
  .option('--undo <delivery>', 'take back a delivery, by its number', wholeNumber)
  .addOption(dryRunOption().conflicts('rework'))
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, { json, rework, undo, ...approval }) =>
    withSession(async ({ api, watch }) => {
      const undone =
        undo === undefined
          ? undefined
          : await watch((call) => api.undoDelivery({ project, delivery: undo, ...approval }, call));
      failIfOutdated(undone);
      if (rework !== undefined) {
        const { file, images } = await watch((call) => api.saveRework({ project, out: rework }, call));
        notify(`${count(images, 'image')} to label again, in ${file}`);
      }
      print({ ...(await api.ledger({ project })), ...undone }, json, (ledger) => [
        ...describeLedger(ledger),
        ...(undone ? describeOutcome(undone, approval) : []),
      ]);
    }),
  );

function describeLedger({ batches, deliveries, conflicts }: Ledger): string[] {
  const linesOf = ({
    batch,
    state,
    sent,
    returned,
    owed,
    cost,
    costRange,
    spent,
    boxes,
    checks,
    rework,
  }: Account): string[] => [
    `${`Batch ${batch}`.padEnd(11)} ${sent} sent, ${returned} returned, ${state === 'sent' ? `${owed} owed` : state}${cost ? `; ${spent} spent of ${cost}` : ''}`,
    ...listed([
      ...(boxes === null
        ? []
        : [
            `${count(boxes, 'box', 'boxes')} so far${costRange ? `. The estimate was ${describeCostRange(costRange)}` : ''}`,
          ]),
      ...(checks.sent > 0
        ? [
            `${checks.right} of ${count(checks.answered, 'answered check')} right${checks.f1 === undefined ? '' : `, with a mean F1 of ${checks.f1.toFixed(2)}`}`,
          ]
        : []),
      ...rework.map(({ key, path, reason }) => `To rework: ${key} (${path}), ${reason}`),
    ]),
  ];
  return [
    ...(batches.length > 0 ? batches.flatMap(linesOf) : ['No batch has been exported.']),
    ...deliveries.map(
      ({ id, file, images, annotator }) =>
        `${`Delivery ${id}`.padEnd(11)} ${count(images, 'image')} from ${file}${annotator ? `, by ${annotator}` : ''}`,
    ),
    ...describeConflicts(conflicts),
  ];
}
