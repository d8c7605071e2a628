import { Command } from '@commander-js/extra-typings';
import type { Account, Ledger } from '../api/contract';
import { count, describeCostRange } from '../common/messages/words';
import { dryRunOption, expectOption, jsonOption, PROJECT, wholeNumber, withReadingOptions } from './options';
import {
  describeConflicts,
  describeHeld,
  describeOutcome,
  describeReceipt,
  describeScore,
  endOfReceipt,
  failIfOutdated,
} from './outcomes';
import { listed, notify, print, warn } from './reports';
import { withSession } from './session';

export const receiveCommand = withReadingOptions(new Command('receive').argument(...PROJECT))
  .argument('<file>', "a vendor's results, or a filled-in sheet")
  .description('take labels back')
  .option('--batch <id>', 'the batch that it answers, if its entries do not say', wholeNumber)
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, file, { json, ...request }) =>
    withSession(async ({ api, watch }) => {
      const receipt = await watch((call) => api.receive({ project, file, ...request }, call));
      print(receipt, json, () => [...describeReceipt(receipt), endOfReceipt(receipt, request)]);
      warn(receipt.understood.warnings);
      const { possibleBatches, batches } = receipt;
      if (possibleBatches.length > 1 && request.batch === undefined && !receipt.repeated)
        warn([
          `It could answer batch ${possibleBatches.join(' or ')}, and is booked to ${batches.join(' and ')}. For another, receive it with --batch instead.`,
        ]);
      failIfOutdated(receipt);
    }),
  );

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

function describeLedger({ batches, deliveries, conflicts, held }: Ledger): string[] {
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
    answers,
    checks,
    rework,
  }: Account): string[] => [
    `${`Batch ${batch}`.padEnd(11)} ${sent} sent, ${returned} returned, ${state === 'sent' ? `${owed} owed` : state}${cost ? `; ${spent} spent of ${cost}` : ''}`,
    ...listed([
      ...(boxes === null
        ? []
        : [
            `${count(boxes, 'box', 'boxes')} so far${answers > returned ? `, in ${answers} answers of several annotators` : ''}${costRange ? `. The estimate was ${describeCostRange(costRange)}` : ''}`,
          ]),
      ...(checks.sent > 0 ? [describeScore(checks)] : []),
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
    ...describeHeld(held),
  ];
}
