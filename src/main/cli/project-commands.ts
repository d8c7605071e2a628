import { Command } from '@commander-js/extra-typings';
import type { Status } from '../api/contract';
import { jsonOption, PROJECT, wholeNumber, withInputOptions } from './options';
import { describeStatus, print, warnAbout } from './reports';
import { withSession } from './session';

export const addCommand = withInputOptions(new Command('add').argument(...PROJECT))
  .description('add a pool, labels or features to a project, or with none, scan its folders again')
  .addOption(jsonOption())
  .action((project, { json, ...inputs }) =>
    withSession(async ({ api, watch }) => {
      printStatus(await watch((call) => api.add({ project, ...inputs }, call)), json);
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

function printStatus(status: Status, json: boolean | undefined): void {
  print(status, json, describeStatus);
  warnAbout(status);
}
