import { Command, Option } from '@commander-js/extra-typings';
import { DEFAULT_EXAMPLES, EXPORT_FORMATS, VENDOR_CAUTIONS, type Sent } from '../api/contract';
import { count } from '../common/words';
import { jsonOption, PROJECT, wholeNumber } from './options';
import { print, printStatus, warn } from './reports';
import { withSession } from './session';

export const exportCommand = new Command('export')
  .argument(...PROJECT)
  .description(
    'pack the latest batch for labeling, all labeled images as a dataset, or every image’s features',
  )
  .addOption(
    new Option('--format <name>', 'what kind of package').choices(EXPORT_FORMATS).makeOptionMandatory(),
  )
  .requiredOption('--out <dir>', 'a new or empty folder')
  .option('--batch <id>', 'an earlier batch to export again', wholeNumber)
  .option('--jobs <n>', 'split it into this many packages', wholeNumber)
  .option('--examples <n>', 'labeled images to show of each class', wholeNumber, DEFAULT_EXAMPLES)
  .option('--classes <file>', 'a table of classes to offer besides those of the labels')
  .option('--base-url <url>', 'where the package will be online')
  .addOption(jsonOption())
  .action((project, { json, classes: classList, ...request }) =>
    withSession(async ({ api, watch }) => {
      if (request.format !== 'dataset' && request.format !== 'features') {
        const { batches } = await api.status({ project });
        const batch = batches.find(({ id }) => id === (request.batch ?? id));
        warn([VENDOR_CAUTIONS[request.format] ?? [], batch?.warnings ?? []].flat());
      }
      const sent = await watch((call) => api.export({ project, classList, ...request }, call));
      print(sent, json, () =>
        request.format === 'features'
          ? [`The features of ${count(sent.images, 'image')} exported to ${sent.folder}`]
          : describeSent(sent),
      );
      warn(sent.warnings ?? []);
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

function describeSent({ batch, images, folder, jobs = 1, cost, report }: Sent): string[] {
  if (batch === undefined) return [`${count(images, 'labeled image')} exported to ${folder}`];
  return [
    `Batch ${batch}: ${count(images, 'image')}${jobs > 1 ? ` in ${jobs} jobs` : ''}${cost ? `, for ${cost},` : ''} exported to ${folder}`,
    `Your own report of it is ${report}`,
  ];
}
