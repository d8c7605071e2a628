import { collect, projectCommand, withInputOptions } from './options';
import { describeReviews, warnAboutReviews } from './outcomes';
import { notify } from './output';
import { api } from './session';
import { printStatus } from './status-report';

export const addCommand = withInputOptions(projectCommand('add'))
  .description('add a pool, labels or features to a project, or with none, scan its folders again')
  .option('--dry-run', 'scan the pool, but only say what the labels and rules would change')
  .option('--remove-pool <dir>', 'take one folder out of the pool; its labels stay', collect)
  .option('--remove-metadata <file>', 'take a table of metadata away', collect)
  .option(
    '--never-send <condition>',
    'a lasting rule: no package holds an image that meets it, such as Share=no',
    collect,
  )
  .option('--may-send <condition>', 'lift that rule', collect)
  .option('--no-predictions', "take your own model's predictions away")
  .action(async (project, { json, predictions: file, ...inputs }) => {
    const added = await api.add({ project, ...inputs, predictions: file === false ? null : file });
    if (json) notify(describeReviews(added));
    printStatus(added, json, describeReviews(added));
    warnAboutReviews(added);
  });

export const statusCommand = projectCommand('status')
  .description('show counts, classes, skipped files and batches')
  .action(async (project, { json }) => printStatus(await api.status({ project }), json));
