import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { z } from 'zod';
import {
  AddRequest,
  AuditRequest,
  DEFAULT_BLOCK_SIZE,
  DEFAULT_EFFORT,
  describeEffortFit,
  DEFAULT_MAX_CLASS_LOSS,
  DEFAULT_MAX_ERROR,
  DEFAULT_SEED,
  INPUTS,
  refusalOf,
  SelectRequest,
  Settings,
  StrategyOptions,
  type Pricing,
} from '../api/contract';
import { STRATEGY_NAMES } from '../api/labelpick';
import { UserError } from '../common/messages/errors';
import { count } from '../common/messages/words';
import { auditAndReport, selectAndReport } from './draft-reports';
import {
  amountOption,
  collect,
  decimal,
  moneyOption,
  projectCommand,
  share,
  whereOption,
  wholeNumber,
  withInputOptions,
} from './options';
import { describeReviews, warnAboutReviews } from './outcomes';
import { notify, offerBursts, warn } from './output';
import { api } from './session';
import { warnAbout } from './status-report';

/** An audit is drawn at random. */
const NOT_FOR_AUDITS = ['strategy', 'money', 'testSample', 'folderCap', 'cap', 'holdOutBy', 'keep'];

const auditOption = <Usage extends string>(usage: Usage, meaning: string) =>
  new Option(usage, meaning)
    .implies({ audit: true })
    .conflicts([...NOT_FOR_AUDITS, ...StrategyOptions.keyof().options]);

export const selectCommand = withInputOptions(projectCommand('select'))
  .description('rank the pool and save a draft batch')
  .option('--strategy <name>', STRATEGY_NAMES.join(', '), STRATEGY_NAMES[0])
  .option(
    '--block-size <n>',
    'how many images are weighed against each other at once',
    wholeNumber,
    DEFAULT_BLOCK_SIZE,
  )
  .option('--seed <n>', 'the same seed gives the same batch', wholeNumber, DEFAULT_SEED)
  .addOption(new Option('--no-scan', 'select from the images that are read already').conflicts([...INPUTS]))
  .addOption(whereOption())
  .option(
    '--cap <column=n>',
    'the most picks for each value of a column; give it again for another',
    collectCap,
  )
  .option('--folder-cap <n>', 'the most picks from any one folder', wholeNumber)
  .option('--folder-depth <n>', 'which level of folders the cap is on', wholeNumber, 1)
  .option('--keep <file>', 'a list of images to put in the batch, ahead of the ranking')
  .option('--exclude <file>', 'a list of images never to send')
  .option('--with-bursts', "with --exclude, also the rest of each listed image's burst")
  .option('--afresh', 'rank anew, knowing what has been kept and excluded since')
  .option('--out <file.csv>', 'write the batch as a table')
  .optionsGroup('Budget:')
  .option('--budget <n>', 'how many images to have labeled', wholeNumber)
  .option('--test-sample <n>', 'of those, how many to draw at random, to test on', wholeNumber)
  .option('--hold-out-by <column>', 'draw the test sample from whole groups, which no batch then takes from')
  .option('--checks <n>', 'and how many labeled images to hide among them, to score the vendor', wholeNumber)
  .addOption(moneyOption())
  .addOption(amountOption('--price <amount>', 'what an image costs; with --prices, one that the table lacks'))
  .addOption(
    amountOption('--price-per-box <amount>', 'what each box or mask costs, on top of --price').conflicts([
      'prices',
      'hourlyRate',
    ]),
  )
  .option(
    '--until-spent',
    'with --price-per-box: add images enough to use all the money; label.html stops when it is spent',
  )
  .option('--prices <file>', 'a table with path and price columns')
  .addOption(
    amountOption('--hourly-rate <amount>', 'pay by time, estimated by the effort model').conflicts([
      'price',
      'prices',
    ]),
  )
  .option(
    '--base-seconds <s>',
    `what any image takes (default: by the timings so far, or ${DEFAULT_EFFORT.baseSeconds})`,
    decimal,
  )
  .option(
    '--extra-seconds <s>',
    `what it takes on top after nothing like it (default: by the timings so far, or ${DEFAULT_EFFORT.extraSeconds})`,
    decimal,
  )
  .optionsGroup('Model labels:')
  .addOption(auditOption('--audit', 'freeze a model, and draft the random audit that "autolabel" needs'))
  .addOption(
    auditOption(
      '--max-error <share>',
      `how much of the pool the model may label wrongly (default: ${DEFAULT_MAX_ERROR})`,
    ).argParser(share),
  )
  .addOption(
    auditOption(
      '--max-class-loss <share>',
      `how much of any one class it may label as others, on average; 1 for no limit (default: ${DEFAULT_MAX_CLASS_LOSS})`,
    ).argParser(share),
  )
  .addOption(auditOption('--whole-pool', "audit without the last batch's conditions").conflicts('where'))
  .optionsGroup('Strategies:')
  .option(
    '--aim <name>',
    'auto: classes (every class equally, the default), pool (images like the pool) or rare (what the pool has little of)',
  )
  .option(
    '--want <class>',
    'auto: spend the batch on more of this class, or on what these words describe; give it again for another',
    collect,
  )
  .option('--solver <name>', 'facility: greedy (the default) or knapsack')
  .option('--utility-model <name>', 'dulo: coverage (the default) or deepsets')
  .option('--proxy <name>', 'DULO: logistic (the default), cnn or lenet')
  .option(
    '--utility-features <name>',
    'DULO: what DeepSets reads, principal, plain or lenet; it implies that model',
  )
  .option(
    '--subsets <n>',
    'DULO: how many proxies to train (default: 1000, or 4000 for DeepSets)',
    wholeNumber,
  )
  .option('--top-k <n>', 'DULO: score the proxies by top-k accuracy (default: 1)', wholeNumber)
  .option('--beta <n>', 'DULO: choose among this many of the most uncertain images', wholeNumber)
  .action(async (project, { scan, keep, exclude, withBursts, out, json, ...flags }) => {
    // A slip in the request should not cost a scan of the pool first. Parsing keeps just the fields that it knows.
    const fields = {
      project,
      ...flags,
      options: flags,
      caps: flags.cap,
      where: flags.wholePool ? [] : flags.where,
      folderCap: flags.folderCap === undefined ? null : { most: flags.folderCap, depth: flags.folderDepth },
      pricing: pricingOf(flags),
    };
    const audit = flags.audit && parsed(AuditRequest, fields);
    const request = audit ? undefined : parsed(SelectRequest, fields);
    if (request) await api.checkSelection(request);
    if (withBursts && exclude === undefined)
      throw new UserError('--with-bursts goes with --exclude. Add a list, or leave it out.');

    const status = await (scan ? api.add(parsed(AddRequest, fields)) : api.status({ project }));
    if (status.skipped.length > 0)
      warn(`${count(status.skipped.length, 'file')} could not be used. "labelpick status" lists them.`);
    notify(describeReviews(status));
    warnAboutReviews(status);
    warnAbout(status);
    if ((keep ?? exclude) !== undefined) {
      const { edit, warnings, restOfBursts } = await api.decideByLists({
        project,
        keep,
        exclude,
        withBursts,
      });
      if (edit) notify(`${edit}. "labelpick undo" takes that back.`);
      warn(warnings);
      offerBursts(restOfBursts, 'Add --with-bursts to exclude them too.');
    }
    // One fitted constant beside one that is given would be neither's model.
    const wantsFit =
      flags.hourlyRate !== undefined && (flags.baseSeconds ?? flags.extraSeconds) === undefined;
    const fit = wantsFit ? await api.effortFit({ project }) : null;
    if (fit) notify(describeEffortFit(fit));
    const pricing = pricingOf({ ...flags, ...fit });
    if (audit) await auditAndReport({ ...audit, pricing }, { out, json });
    if (request) await selectAndReport({ ...request, pricing }, { out, json });
  });

function collectCap(text: string, earlier: Settings['caps']): Settings['caps'] {
  const [, column, most] = /^(.+?)\s*=([^=]+)$/.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('Write a column and a number, such as Camera=50.');
  return [...(earlier ?? []), { column, most: wholeNumber(most) }];
}

function parsed<Request>(schema: z.ZodType<Request>, fields: object): Request {
  const { data, error } = schema.safeParse(fields);
  if (error) throw new UserError(refusalOf(error.issues[0]));
  return data;
}

type PricingFlags = Partial<
  Record<'money' | 'price' | 'prices' | 'pricePerBox' | 'hourlyRate', string> &
    typeof DEFAULT_EFFORT & { untilSpent: true }
>;

function pricingOf(flags: PricingFlags): Pricing | null {
  const { money, price, prices, pricePerBox, hourlyRate: rate, untilSpent } = flags;
  if (untilSpent && pricePerBox === undefined)
    throw new UserError('--until-spent goes with --price-per-box. Add it, or leave it out.');
  const { baseSeconds, extraSeconds } = { ...DEFAULT_EFFORT, ...flags };
  if (rate !== undefined) return { kind: 'hourly', rate, baseSeconds, extraSeconds };
  if ((flags.baseSeconds ?? flags.extraSeconds) !== undefined)
    throw new UserError(
      '--base-seconds and --extra-seconds go with --hourly-rate. Add it, or leave them out.',
    );
  if (pricePerBox !== undefined)
    return { kind: 'boxes', price: price ?? '0', perBox: pricePerBox, untilSpent };
  if (prices !== undefined) return { kind: 'table', file: prices, otherwise: price };
  if (price !== undefined) return { kind: 'flat', price };
  if (money !== undefined)
    throw new UserError('A budget in money needs prices. Add --price, --prices or --hourly-rate.');
  return null;
}
