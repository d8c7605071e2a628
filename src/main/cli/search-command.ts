import { Option } from '@commander-js/extra-typings';
import { DEFAULT_HITS } from '../api/contract';
import { UserError } from '../common/messages/errors';
import { editCommand, whereOption, wholeNumber } from './options';
import { describeOutcome } from './outcomes';
import { notify, offerBursts, print } from './output';
import { api } from './session';

export const searchCommand = editCommand('search')
  .argument('<words...>', 'what to look for, such as "a fox at night"')
  .description('find the images that some words describe')
  .option('--limit <n>', 'how many to give', wholeNumber, DEFAULT_HITS)
  .addOption(whereOption())
  .addOption(new Option('--keep', 'put them all in the next batch').conflicts(['exclude', 'label']))
  .addOption(new Option('--exclude', 'never send any of them').conflicts('label'))
  .option('--label <class>', 'give them all this label; it needs the token of a dry run')
  .action(async (project, words, { limit, where, keep, exclude, label, json, ...approval }) => {
    if (label !== undefined && !approval.dryRun && approval.expect === undefined)
      throw new UserError(
        'A search gives its best matches even if nothing fits, so nothing was labeled. Look at them with --dry-run, and then give its token with --expect.',
      );
    const found = await api.search({ project, words: words.join(' '), limit, where });
    const ids = found.map(({ id }) => id);
    const hits = (await api.images({ project, ids })).map(({ name }, place) => ({
      rank: place + 1,
      path: name,
      score: found[place].score,
    }));
    const decides = (keep ?? exclude) && ids.length > 0 && !approval.dryRun;
    const decided = decides && (await api.decide({ project, ids, decision: keep ? 'keep' : 'exclude' }));
    const outcome =
      label === undefined || ids.length === 0
        ? undefined
        : await api.label({ project, ids, class: label, ...approval });

    print({ hits, ...outcome }, json, [
      hits.length > 0
        ? hits.map(({ path, score }) => `${score.toFixed(3).padStart(6)}  ${path}`)
        : 'No image meets the conditions.',
      describeOutcome(outcome, approval, 'undo'),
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
  });
