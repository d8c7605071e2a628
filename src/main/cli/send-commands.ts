import { Option } from '@commander-js/extra-typings';
import {
  DEFAULT_EXAMPLES,
  EXPORT_FORMATS,
  isVendorFormat,
  type ProjectFormat,
  type Sent,
} from '../api/contract';
import { count } from '../common/messages/words';
import { projectCommand, wholeNumber } from './options';
import { print, warn, type Lines } from './output';
import { api } from './session';
import { printStatus } from './status-report';

export const exportCommand = projectCommand('export')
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
  .action(async (project, { json, classes: classList, ...request }) => {
    if (isVendorFormat(request.format)) {
      const { batches } = await api.status({ project });
      const batch = batches.find(({ id }) => id === (request.batch ?? id));
      warn(batch?.warnings);
    }
    const sent = await api.export({ project, classList, ...request });
    if (isVendorFormat(request.format)) print(sent, json, describeSent(sent));
    else print(sent, json, `${WRITTEN[request.format](sent)} exported to ${sent.folder}`);
    warn(sent.warnings);
  });

export const cancelCommand = projectCommand('cancel')
  .description("return an exported batch's unlabeled images to the pool")
  .requiredOption('--batch <id>', 'as "status" numbers it', wholeNumber)
  .action(async (project, { batch, json }) => printStatus(await api.cancelBatch({ project, batch }), json));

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

function describeSent(sent: Sent): Lines {
  const { batch, images, folder, jobs = 1, costRange, report, prelabeled = 0, examples = 0 } = sent;
  const cost = costRange ? `${costRange.low} to ${costRange.high}` : sent.cost;
  return [
    `Batch ${batch}: ${count(images, 'image')}${jobs > 1 ? ` in ${jobs} jobs` : ''}${cost ? `, for ${cost},` : ''} exported to ${folder}`,
    prelabeled > 0 && `Of those, ${count(prelabeled, 'has', 'have')} the model's guess.`,
    examples > 0 &&
      `With them ${examples === 1 ? 'goes' : 'go'} ${count(examples, 'labeled image')}, as examples.`,
    report && `Your own report of it is ${report}`,
  ];
}
