import { Command, Option } from '@commander-js/extra-typings';
import {
  DEFAULT_BLOCK_SIZE,
  DEFAULT_EFFORT,
  DEFAULT_SEED,
  SelectRequest,
  STRATEGY_NAMES,
  type Added,
  type Pricing,
} from '../api/contract';
import { readAmounts } from '../common/amounts';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { jsonOption, PROJECT, wholeNumber, withInputOptions } from './options';
import { describeReviews, warnAboutReviews } from './outcomes';
import { notify, print, warn, warnAbout } from './reports';
import { withSession, type Session } from './session';

const amount =
  (flag: string) =>
  (text: string): string =>
    readAmounts([text], () => flag)[0].toFixed();
const seconds = (text: string): number => Number(text.replace(',', '.').trim() || NaN);

export const selectCommand = withInputOptions(new Command('select').argument(...PROJECT))
  .description('rank the pool and save a draft batch')
  .option('--strategy <name>', STRATEGY_NAMES.join(', '), STRATEGY_NAMES[0] as string)
  .option(
    '--block-size <n>',
    'how many images are weighed against each other at once',
    wholeNumber,
    DEFAULT_BLOCK_SIZE,
  )
  .option('--seed <n>', 'the same seed gives the same batch', wholeNumber, DEFAULT_SEED)
  .addOption(
    new Option('--no-scan', 'select from the images that are read already').conflicts([
      'pool',
      'labels',
      'features',
      'quality',
    ]),
  )
  .option('--folder-cap <n>', 'the most picks from any one folder', wholeNumber)
  .option('--folder-depth <n>', 'which level of folders the cap is on', wholeNumber, 1)
  .option('--afresh', 'rank anew, knowing what has been kept and excluded since')
  .option('--out <file.csv>', 'write the batch as a table')
  .addOption(jsonOption())
  .optionsGroup('Budget:')
  .option('--budget <n>', 'how many images to have labeled', wholeNumber)
  .option('--test-sample <n>', 'of those, how many to draw at random, to test on', wholeNumber)
  .option('--checks <n>', 'and how many labeled images to hide among them, to score the vendor', wholeNumber)
  .option('--money <amount>', 'how much to spend, instead of --budget', amount('--money'))
  .option(
    '--price <amount>',
    'what an image costs; with --prices, one that the table lacks',
    amount('--price'),
  )
  .option('--prices <file>', 'a table with path and price columns')
  .addOption(
    new Option('--hourly-rate <amount>', 'pay by time, estimated by the effort model')
      .argParser(amount('--hourly-rate'))
      .conflicts(['price', 'prices']),
  )
  .option('--base-seconds <s>', `what any image takes (default: ${DEFAULT_EFFORT.baseSeconds})`, seconds)
  .option(
    '--extra-seconds <s>',
    `what it takes on top after nothing like it (default: ${DEFAULT_EFFORT.extraSeconds})`,
    seconds,
  )
  .optionsGroup('Strategies:')
  .option(
    '--aim <name>',
    'auto: classes (every class equally, the default), pool (images like the pool) or rare (what the pool has little of)',
  )
  .option(
    '--want <class>',
    'auto: spend the batch on more of this class; give it again for another',
    (name, names: string[] | undefined) => [...(names ?? []), name],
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
  .action(
    (
      project,
      { pool, labels, features, quality, pathColumn, labelColumn, encoding, scan, out, json, ...flags },
    ) =>
      withSession(async (session) => {
        // A slip in the request should not cost a scan of the pool first. Parsing keeps just the fields that it knows.
        const { data: request, error } = SelectRequest.safeParse({
          project,
          ...flags,
          options: flags,
          folderCap:
            flags.folderCap === undefined ? null : { most: flags.folderCap, depth: flags.folderDepth },
          pricing: pricingOf(flags),
        });
        if (error) throw new UserError(error.issues[0].message);
        const { api, watch } = session;
        await api.checkSelection(request);

        const status: Added = await (scan
          ? watch((call) =>
              api.add(
                {
                  project,
                  pool,
                  labels,
                  features,
                  quality,
                  pathColumn,
                  labelColumn,
                  encoding,
                  reviewAll: true,
                },
                call,
              ),
            )
          : api.status({ project }));
        if (status.skipped.length > 0)
          warn([`${count(status.skipped.length, 'file')} could not be used. "labelpick status" lists them.`]);
        for (const line of describeReviews(status)) notify(line);
        warnAboutReviews(status);
        warnAbout(status);
        await selectAndReport(session, request, { out, json });
      }),
  );

interface PricingFlags {
  money?: string;
  price?: string;
  prices?: string;
  hourlyRate?: string;
  baseSeconds?: number;
  extraSeconds?: number;
}

function pricingOf({
  money,
  price,
  prices,
  hourlyRate,
  baseSeconds,
  extraSeconds,
}: PricingFlags): Pricing | null {
  if (hourlyRate !== undefined) {
    return {
      kind: 'hourly',
      rate: hourlyRate,
      baseSeconds: baseSeconds ?? DEFAULT_EFFORT.baseSeconds,
      extraSeconds: extraSeconds ?? DEFAULT_EFFORT.extraSeconds,
    };
  }
  if ((baseSeconds ?? extraSeconds) !== undefined)
    throw new UserError(
      '--base-seconds and --extra-seconds go with --hourly-rate. Add it, or leave them out.',
    );
  if (prices !== undefined) return { kind: 'table', file: prices, otherwise: price };
  if (price !== undefined) return { kind: 'flat', price };
  if (money !== undefined)
    throw new UserError('A budget in money needs prices. Add --price, --prices or --hourly-rate.');
  return null;
}

export async function selectAndReport(
  { api, watch }: Session,
  request: SelectRequest,
  { out, json }: { out?: string; json?: boolean },
): Promise<void> {
  const { id, budget, money, cost, pricing, poolSize, settings, notes, warnings, picks } = await watch(
    (call) => api.select(request, call),
  );
  const file =
    out === undefined
      ? null
      : (await watch((call) => api.saveRanking({ project: request.project, out }, call))).file;
  const batch = picks
    .slice(0, budget)
    .map(({ rank, path, role, gain, totalCost }) => ({ rank, path, role, gain, totalCost }));
  const seconds = picks[budget - 1].totalSeconds ?? null;
  const { checks, strategy } = settings;
  const ofPool = `${(budget - checks).toLocaleString('en')} of ${count(poolSize, 'image')}`;
  warn([...notes, ...warnings]);
  print(
    {
      batch: id,
      images: budget,
      pool: poolSize,
      ...settings,
      pricing,
      money,
      cost,
      seconds,
      notes,
      warnings,
      file,
      picks: batch,
    },
    json,
    () => [
      `Batch ${id}: ${ofPool}${checks > 0 ? ` and ${count(checks, 'check image')}` : ''}, by ${strategy}.`,
      ...(cost
        ? [`It costs ${seconds === null ? '' : 'an estimated '}${cost}${money ? `, of ${money}` : ''}.`]
        : []),
      file ? `Written to ${file}` : 'Saved as a draft. "labelpick export" packs it, and --out lists it.',
    ],
  );
}
