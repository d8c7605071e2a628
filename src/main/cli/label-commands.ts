import { Command, Option } from '@commander-js/extra-typings';
import type { HistoryEntry, LabelSource } from '../api/contract';
import { UserError } from '../common/messages/errors';
import { count } from '../common/messages/words';
import { dryRunOption, expectOption, jsonOption, PROJECT, wholeNumber } from './options';
import { describeOutcome, failIfOutdated } from './outcomes';
import { print } from './reports';
import { withSession } from './session';

const IMAGE = 'a file, a path within the pool, or an export key';

export const labelCommand = new Command('label')
  .argument(...PROJECT)
  .argument('<images...>', `each ${IMAGE}`)
  .description('label images yourself, take their labels off, or withdraw a vote on them')
  .addOption(new Option('--class <name>', 'the label').conflicts(['takeOff', 'withdraw']))
  .addOption(new Option('--take-off', 'whoever gave the label').conflicts('withdraw'))
  .option('--withdraw <annotator>', 'as "history" names them; "" for answers with no name')
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, names, { json, class: name, takeOff, withdraw: author, ...approval }) =>
    withSession(async ({ api, watch }) => {
      const ids = (await api.findImages({ project, names })).map(({ id }) => id);
      const request = { project, ids, ...approval };
      const outcome = await watch((call) => {
        if (name !== undefined) return api.label({ ...request, class: name }, call);
        if (author !== undefined) return api.withdrawVotes({ ...request, author }, call);
        if (takeOff) return api.clearLabels(request, call);
        throw new UserError('Say what to do with them: --class, --take-off or --withdraw.');
      });
      print(outcome, json, () => describeOutcome(outcome, approval, 'undo'));
      failIfOutdated(outcome);
    }),
  );

export const historyCommand = new Command('history')
  .argument(...PROJECT)
  .argument('<image>', IMAGE)
  .description('show who said what of an image, and why its label stands')
  .addOption(jsonOption())
  .action((project, name, { json }) =>
    withSession(async ({ api }) => {
      const [{ id }] = await api.findImages({ project, names: [name] });
      print(await api.history({ project, id }), json, ({ path, label, why, statements }) => [
        `${path}: ${label ?? 'no label'}. ${why}`,
        ...statements.map(describeStatement),
      ]);
    }),
  );

export const sourcesCommand = new Command('sources')
  .argument(...PROJECT)
  .description('list the sources of labels, or remove one')
  .option('--remove <id>', 'its labels no longer count', wholeNumber)
  .addOption(
    new Option('--unused <id>', 'list all its entries that give no label')
      .argParser(wholeNumber)
      .conflicts('remove'),
  )
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, { json, remove, unused, ...approval }) =>
    withSession(async ({ api, watch }) => {
      if (unused !== undefined) {
        const page = await watch((call) => api.unusedEntries({ project, source: unused }, call));
        return print(page, json, ({ entries }) => entries.map(({ path, reason }) => `${path}: ${reason}`));
      }
      const removed =
        remove === undefined
          ? undefined
          : await watch((call) => api.removeLabels({ project, source: remove, ...approval }, call));
      const { labelSources: sources } = removed ?? (await api.status({ project }));
      print({ sources, ...removed?.outcome }, json, () => [
        ...(sources.length > 0 ? sources.map(describeSource) : ['There are no sources of labels.']),
        ...(removed ? describeOutcome(removed.outcome, approval, 'undo') : []),
      ]);
      failIfOutdated(removed?.outcome);
    }),
  );

export const undoCommand = new Command('undo')
  .argument(...PROJECT)
  .description('take back the last edit of labels, classes, sources or decisions')
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, { json, ...approval }) =>
    withSession(async ({ api, watch }) => {
      const undone = await watch((call) => api.undo({ project, ...approval }, call));
      print(undone, json, ({ edit }) =>
        edit === null
          ? ['There is nothing to undo.']
          : [`Undo        ${edit}`, ...describeOutcome(undone, approval)],
      );
      failIfOutdated(undone);
    }),
  );

function describeSource({ id, kind, location, labels, unusedCount }: LabelSource): string {
  const names = {
    window: 'by hand',
    received: 'from vendors',
    model: 'by a model',
    folder: `from ${location}`,
    table: `from ${location}`,
  };
  const unused = unusedCount > 0 ? `; ${count(unusedCount, 'entry', 'entries')} gave none` : '';
  return `${`Source ${id}`.padEnd(11)} ${count(labels, 'label')} ${names[kind]}${unused}`;
}

function describeStatement({
  at,
  authority,
  author,
  origin,
  batch,
  kind,
  label,
  said,
  stands,
  remark,
}: HistoryEntry): string {
  const who = { owner: 'You', vendor: author ? `Annotator ${author}` : 'The vendor', model: author }[
    authority
  ];
  const what = {
    label: `said ${label}${said === label || said === null ? '' : ` (as "${said}")`}`,
    skip: 'skipped it',
    withdraw: {
      owner: 'took your label back',
      vendor: 'had their vote withdrawn',
      model: 'had its label taken back',
    }[authority],
    clear: 'took the label off',
  };
  const where = `${batch === null ? '' : ` for batch ${batch}`}${origin ? `, in ${origin}` : ''}`;
  const when = at ? new Date(at).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }) : 'earlier';
  return `${stands ? '*' : ' '} ${when.padEnd(16)}  ${who} ${what[kind]}${where}.${remark ? ` ${remark}` : ''}`;
}
