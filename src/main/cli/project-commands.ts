import { Command } from '@commander-js/extra-typings';
import { isRoutine } from '../api/contract';
import { collect, jsonOption, PROJECT, withInputOptions } from './options';
import { describeReviews, warnAboutReviews } from './outcomes';
import { describeStatus, notify, print, printStatus, warnAbout } from './reports';
import { withSession } from './session';

export const addCommand = withInputOptions(new Command('add').argument(...PROJECT))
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
  .addOption(jsonOption())
  .action((project, { json, predictions, ...inputs }) =>
    withSession(async ({ api, watch }) => {
      const added = await watch((call) =>
        api.add(
          { project, ...inputs, predictions: predictions === false ? null : predictions, reviewAll: true },
          call,
        ),
      );
      const notable = added.reviews?.filter((review) => !isRoutine(review));
      if (json) for (const line of describeReviews(added)) notify(line);
      print({ ...added, reviews: notable?.length ? notable : undefined }, json, () => [
        ...describeStatus(added),
        ...describeReviews(added),
      ]);
      warnAboutReviews(added);
      warnAbout(added);
    }),
  );

export const statusCommand = new Command('status')
  .argument(...PROJECT)
  .description('show counts, classes, skipped files and batches')
  .addOption(jsonOption())
  .action((project, { json }) =>
    withSession(async ({ api }) => printStatus(await api.status({ project }), json)),
  );
