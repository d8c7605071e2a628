import { Command, Option } from '@commander-js/extra-typings';
import { DEFAULT_HITS } from '../api/contract';
import { UserError } from '../common/messages/errors';
import { PROJECT, wholeNumber, whereOption, dryRunOption, expectOption, jsonOption } from './options';
import { describeOutcome, failIfOutdated } from './outcomes';
import { notify, offerBursts, print } from './reports';
import { withSession } from './session';

export const searchCommand = new Command('search')
  .argument(...PROJECT)
  .argument('<words...>', 'what to look for, such as "a fox at night"')
  .description('find the images that some words describe')
  .option('--limit <n>', 'how many to give', wholeNumber, DEFAULT_HITS)
  .addOption(whereOption())
  .addOption(new Option('--keep', 'put them all in the next batch').conflicts(['exclude', 'label']))
  .addOption(new Option('--exclude', 'never send any of them').conflicts('label'))
  .option('--label <class>', 'give them all this label; it needs the token of a dry run')
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, words, { limit, where, keep, exclude, label, json, ...approval }) =>
    withSession(async ({ api, watch }) => {
      if (label !== undefined && !approval.dryRun && approval.expect === undefined)
        throw new UserError(
          'A search gives its best matches even if nothing fits, so nothing was labeled. Look at them with --dry-run, and then give its token with --expect.',
        );
      const found = await watch((call) =>
        api.search({ project, words: words.join(' '), limit, where }, call),
      );
      const ids = found.map(({ id }) => id);
      const hits = (await api.images({ project, ids })).map(({ name }, place) => ({
        rank: place + 1,
        path: name,
        score: found[place].score,
      }));
      const decides = (keep ?? exclude) && ids.length > 0 && !approval.dryRun;
      const decided =
        decides &&
        (await watch((call) => api.decide({ project, ids, decision: keep ? 'keep' : 'exclude' }, call)));
      const outcome =
        label === undefined || ids.length === 0
          ? undefined
          : await watch((call) => api.label({ project, ids, class: label, ...approval }, call));

      print({ hits, ...outcome }, json, () => [
        ...(hits.length > 0
          ? hits.map(({ path, score }) => `${score.toFixed(3).padStart(6)}  ${path}`)
          : ['No image meets the conditions.']),
        ...(outcome ? describeOutcome(outcome, approval, 'undo') : []),
      ]);
      if (decided) {
        notify(
          `${keep ? 'Those that are in the pool are kept' : 'They are never to be sent'}. "labelpick undo" takes that back.`,
        );
        const rest = await api.images({ project, ids: decided.restOfBursts });
        offerBursts(
          rest.map(({ name }) => name),
          'To exclude them too, list one of each burst for "select --exclude FILE --with-bursts".',
        );
      }
      failIfOutdated(outcome);
    }),
  );
