import { Option } from '@commander-js/extra-typings';
import {
  describeEffortFit,
  describeMisses,
  describeRate,
  FEWEST_TIMINGS,
  nameOfAnnotator,
  type Account,
  type EffortFit,
  type Delivery,
  type LabelOutcome,
  type Ledger,
  type Pace,
} from '../api/contract';
import { count, describeCostRange } from '../common/messages/words';
import { editCommand, wholeNumber, withReadingOptions } from './options';
import {
  describeConflicts,
  describeHeld,
  describeOutcome,
  describeReceipt,
  describeScore,
  endOfReceipt,
} from './outcomes';
import { listed, notify, print, warn, type Lines } from './output';
import { api } from './session';

export const receiveCommand = withReadingOptions(editCommand('receive'))
  .argument('<file>', "a vendor's results, or a filled-in sheet")
  .description('take labels back')
  .option('--batch <id>', 'the batch that it answers, if its entries do not say', wholeNumber)
  .action(async (project, file, { json, ...request }) => {
    const receipt = await api.receive({ project, file, ...request });
    print(receipt, json, describeReceipt(receipt), endOfReceipt(receipt, request));
    warn(receipt.understood.warnings);
    const { possibleBatches, batches } = receipt;
    if (possibleBatches.length > 1 && request.batch === undefined && !receipt.repeated)
      warn(
        `It could answer batch ${possibleBatches.join(' or ')}, and is booked to ${batches.join(' and ')}. For another, receive it with --batch instead.`,
      );
  });

export const ledgerCommand = editCommand('ledger')
  .description('show what was sent, returned and spent, and what needs another look')
  .addOption(
    new Option('--rework <file.csv>', 'write a sheet of the images to label again').conflicts('dryRun'),
  )
  .option('--undo <delivery>', 'take back a delivery, by its number', wholeNumber)
  .addOption(
    new Option('--restore <delivery>', 'have one count again that was taken back')
      .argParser(wholeNumber)
      .conflicts('undo'),
  )
  .option('--effort', 'fit the effort model to the timings, as "select --hourly-rate" does')
  .action(async (project, { json, rework, undo, restore, effort: wantsEffort, ...approval }) => {
    let outcome: LabelOutcome | undefined;
    if (undo !== undefined) outcome = await api.undoDelivery({ project, delivery: undo, ...approval });
    if (restore !== undefined)
      outcome = await api.restoreDelivery({ project, delivery: restore, ...approval });
    if (rework !== undefined) {
      const { file, images } = await api.saveRework({ project, out: rework });
      notify(`${count(images, 'image')} to label again, in ${file}`);
    }
    const ledger = await api.ledger({ project });
    const effort = wantsEffort && (await api.effortFit({ project }));
    print(
      { ...ledger, ...outcome, effort },
      json,
      describeLedger(ledger),
      wantsEffort && describeEffort(effort),
      describeOutcome(outcome, approval, undo === undefined ? undefined : `ledger --restore ${undo}`),
    );
  });

function describeLedger({ batches, deliveries, undone, conflicts, held, paces }: Ledger): Lines {
  return [
    batches.length > 0 ? batches.map(describeAccount) : 'No batch has been exported.',
    deliveries.map((delivery) => describeDelivery('Delivery', delivery)),
    undone.map((delivery) => describeDelivery('Undone', delivery)),
    paces.map(describePace),
    describeConflicts(conflicts),
    describeHeld(held),
  ];
}

function describeDelivery(kind: string, { id, file, images, annotator }: Delivery): string {
  return `${`${kind} ${id}`.padEnd(11)} ${count(images, 'image')} from ${file}${annotator ? `, by ${annotator}` : ''}`;
}

function describePace(pace: Pace): string {
  const { annotator, singly, inGrid, planted } = pace;
  const parts = [
    singly && `${describeRate(singly)} singly`,
    inGrid && `${describeRate(inGrid)} in the grid`,
    planted > 0 && describeMisses(pace),
  ];
  return `${'Pace'.padEnd(11)} ${nameOfAnnotator(annotator)}: ${parts.filter(Boolean).join('; ') || 'not timed'}`;
}

function describeEffort(fit: EffortFit | null | undefined): string {
  return fit
    ? describeEffortFit(fit)
    : `The effort model needs the timings of ${FEWEST_TIMINGS} images that were labeled singly.`;
}

function describeAccount(account: Account): Lines {
  const { batch, state, sent, returned, owed, cost, costRange, spent, boxes, answers, checks } = account;
  return [
    `${`Batch ${batch}`.padEnd(11)} ${sent} sent, ${returned} returned, ${state === 'sent' ? `${owed} owed` : state}${cost ? `; ${spent} spent of ${cost}` : ''}`,
    listed(
      boxes !== null &&
        `${count(boxes, 'object')} so far${answers > returned ? `, in ${answers} answers of several annotators` : ''}${costRange ? `. The estimate was ${describeCostRange(costRange)}` : ''}`,
      checks.sent > 0 && describeScore(checks),
      account.rework.map(({ key, path, reason }) => `To rework: ${key} (${path}), ${reason}`),
    ),
  ];
}
