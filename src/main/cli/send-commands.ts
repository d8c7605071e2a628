import { Command, Option } from '@commander-js/extra-typings';
import {
  DEFAULT_EXAMPLES,
  EXPORT_FORMATS,
  isVendorFormat,
  VENDOR_CAUTIONS,
  type ProjectFormat,
  type Sent,
} from '../api/contract';
import { count } from '../common/messages/words';
import { jsonOption, PROJECT, wholeNumber } from './options';
import { print, printStatus, warn } from './reports';
import { withSession } from './session';

export const exportCommand = new Command('export')
  .argument(...PROJECT)
  .description(
    'pack the latest batch for labeling, or write the dataset, the predictions, the model or the features',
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
  .option('--prelabels', "add the model's guesses, where the format has a place for them")
  .option('--no-model-labels', "leave a model's labels out of the dataset or the predictions")
  .addOption(jsonOption())
  .action((project, { json, classes: classList, ...request }) =>
    withSession(async ({ api, watch }) => {
      if (isVendorFormat(request.format)) {
        const { batches } = await api.status({ project });
        const batch = batches.find(({ id }) => id === (request.batch ?? id));
        warn([VENDOR_CAUTIONS[request.format] ?? [], batch?.warnings ?? []].flat());
      }
      const sent = await watch((call) => api.export({ project, classList, ...request }, call));
      print(sent, json, () =>
        isVendorFormat(request.format)
          ? describeSent(sent)
          : [`${WRITTEN[request.format](sent)} exported to ${sent.folder}`],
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

const WRITTEN: Record<ProjectFormat, (sent: Sent) => string> = {
  dataset: ({ images, modelLabeled }) =>
    count(images, 'labeled image') +
    (modelLabeled ? `, ${modelLabeled.toLocaleString('en')} of them by a model,` : ''),
  coco: ({ images }) => count(images, 'labeled image'),
  yolo: ({ images }) => count(images, 'labeled image'),
  features: ({ images }) => `The features of ${count(images, 'image')}`,
  predictions: ({ images }) => `The predictions for ${count(images, 'image')}`,
  model: ({ images }) => `A model of ${count(images, 'label')}`,
};

function describeSent({
  batch,
  images,
  folder,
  jobs = 1,
  costRange,
  report,
  prelabeled,
  examples,
  ...sent
}: Sent): string[] {
  const cost = costRange ? `${costRange.low} to ${costRange.high}` : sent.cost;
  return [
    `Batch ${batch}: ${count(images, 'image')}${jobs > 1 ? ` in ${jobs} jobs` : ''}${cost ? `, for ${cost},` : ''} exported to ${folder}`,
    ...(prelabeled ? [`Of those, ${count(prelabeled, 'has', 'have')} the model's guess.`] : []),
    ...(examples
      ? [`With them ${examples === 1 ? 'goes' : 'go'} ${count(examples, 'labeled image')}, as examples.`]
      : []),
    `Your own report of it is ${report}`,
  ];
}
