import { Command } from '@commander-js/extra-typings';
import { DEFAULT_BLOCK_SIZE, DEFAULT_SEED, SelectRequest, type Status } from '../api/contract';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { CATALOG, findStrategy } from '../selection/catalog';
import { jsonOption, wholeNumber, withInputOptions } from './options';
import { describeStatus, notify, print } from './reports';
import { withSession, type Session } from './session';

const PROJECT = ['<project>', 'a project folder, with or without .labelpick'] as const;

export const addCommand = withInputOptions(new Command('add').argument(...PROJECT))
  .description('add a pool and labels to a project, or with neither, scan its folders again')
  .addOption(jsonOption())
  .action((project, { json, ...inputs }) =>
    withSession(async ({ api, watch }) => {
      printStatus(await watch((call) => api.add({ project, ...inputs }, call)), json);
    }),
  );

export const selectCommand = withInputOptions(new Command('select').argument(...PROJECT))
  .description('rank the pool and save a draft batch')
  .requiredOption('--budget <n>', 'how many images to have labeled', wholeNumber)
  .option('--strategy <name>', CATALOG.map(({ name }) => name).join(', '), CATALOG[0].name)
  .option(
    '--block-size <n>',
    'how many images are weighed against each other at once',
    wholeNumber,
    DEFAULT_BLOCK_SIZE,
  )
  .option('--seed <n>', 'the same seed gives the same batch', wholeNumber, DEFAULT_SEED)
  .option('--out <file.csv>', 'write the batch as a table')
  .addOption(jsonOption())
  .action((project, { pool, labels, features, out, json, ...request }) =>
    withSession(async (session) => {
      // A slip in the request should not cost a scan of the pool first.
      const problem = SelectRequest.safeParse(request).error?.issues[0].message;
      if (problem) throw new UserError(problem);
      findStrategy(request.strategy);

      const status = await session.watch((call) =>
        session.api.add({ project, pool, labels, features }, call),
      );
      if (status.skipped.length > 0)
        notify(
          `Warning: ${count(status.skipped.length, 'file')} could not be read. "labelpick status" lists them.`,
        );
      warn(status);
      await selectAndReport(session, { project, ...request }, { out, json });
    }),
  );

export const exportCommand = new Command('export')
  .argument(...PROJECT)
  .description('pack the latest batch for labeling; its images are then pending')
  .requiredOption('--format <name>', 'folder')
  .requiredOption('--out <dir>', 'a new or empty folder')
  .option('--batch <id>', 'an earlier batch to export again', wholeNumber)
  .addOption(jsonOption())
  .action((project, { json, ...request }) =>
    withSession(async ({ api, watch }) => {
      const sent = await watch((call) => api.export({ project, ...request }, call));
      print(sent, json, ({ batch, images, folder }) => [
        `Batch ${batch}: ${count(images, 'image')} exported to ${folder}`,
      ]);
    }),
  );

export const cancelCommand = new Command('cancel')
  .argument(...PROJECT)
  .description("return an exported batch's unlabeled images to the pool")
  .requiredOption('--batch <id>', 'as "status" numbers it', wholeNumber)
  .addOption(jsonOption())
  .action((project, { batch, json }) =>
    withSession(async ({ api, watch }) =>
      printStatus(await watch((call) => api.cancelBatch({ project, batch }, call)), json),
    ),
  );

export const statusCommand = new Command('status')
  .argument(...PROJECT)
  .description('show counts, classes, skipped files and batches')
  .addOption(jsonOption())
  .action((project, { json }) =>
    withSession(async ({ api }) => printStatus(await api.status({ project }), json)),
  );

export async function selectAndReport(
  { api, watch }: Session,
  request: SelectRequest & { project: string },
  { out, json }: { out?: string; json?: boolean },
): Promise<void> {
  const { id, budget, poolSize, settings, picks } = await watch((call) => api.select(request, call));
  const file = out === undefined ? null : (await api.saveRanking({ project: request.project, out })).file;
  const batch = picks.slice(0, budget).map(({ rank, path, gain }) => ({ rank, path, gain }));
  print({ batch: id, images: budget, pool: poolSize, ...settings, file, picks: batch }, json, () => [
    `Batch ${id}: ${budget.toLocaleString('en')} of ${count(poolSize, 'image')}, by ${settings.strategy}.`,
    file ? `Written to ${file}` : 'Saved as a draft. "labelpick export" packs it, and --out lists it.',
  ]);
}

function printStatus(status: Status, json: boolean | undefined): void {
  print(status, json, describeStatus);
  warn(status);
}

function warn({ warnings }: Status): void {
  for (const warning of warnings) notify(`Warning: ${warning}`);
}
