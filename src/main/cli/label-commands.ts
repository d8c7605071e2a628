import { Option } from '@commander-js/extra-typings';
import { SAM, type HistoryEntry, type LabelSource, type LabelOutcome } from '../api/contract';
import { UserError } from '../common/messages/errors';
import { count, size } from '../common/messages/words';
import { editCommand, projectCommand, wholeNumber } from './options';
import { describeEnd, describeOutcome, describeSkipped } from './outcomes';
import { notify, print } from './output';
import { api } from './session';

const IMAGE = 'a file, a path within the pool, or an export key';

export const labelCommand = editCommand('label')
  .argument('<images...>', `each ${IMAGE}`)
  .description('label images yourself, take their labels off, or withdraw a vote on them')
  .addOption(new Option('--class <name>', 'the label').conflicts(['takeOff', 'withdraw']))
  .addOption(new Option('--take-off', 'whoever gave the label').conflicts('withdraw'))
  .option('--withdraw <annotator>', 'as "history" names them; "" for answers with no name')
  .action(async (project, names, { json, class: name, takeOff, withdraw: author, ...approval }) => {
    const ids = (await api.findImages({ project, names })).map(({ id }) => id);
    const request = { project, ids, ...approval };
    let outcome: LabelOutcome;
    if (name !== undefined) outcome = await api.label({ ...request, class: name });
    else if (author !== undefined) outcome = await api.withdrawVotes({ ...request, author });
    else if (takeOff) outcome = await api.clearLabels(request);
    else throw new UserError('Say what to do with them: --class, --take-off or --withdraw.');
    print(outcome, json, describeOutcome(outcome, approval, 'undo'));
  });

export const outlineCommand = editCommand('outline')
  .description("turn a project's boxes into masks, which are a model's labels until you confirm them")
  .action(async (project, { json, ...approval }) => {
    if (!(await api.samModel(undefined)).installed && (await api.status({ project })).mayOutline) {
      notify(`This needs SAM, so it is downloaded, once: ${size(SAM.bytes)}. Nothing of yours is sent.`);
      await api.setUpSam({});
    }
    const outcome = await api.outlineBoxes({ project, ...approval });
    print(outcome, json, [
      `Outlined    ${count(outcome.objects, 'box', 'boxes')}. Confirm the masks in the window, under Results.`,
      describeEnd(outcome, approval, 'undo'),
    ]);
  });

export const historyCommand = projectCommand('history')
  .argument('<image>', IMAGE)
  .description('show who said what of an image, and why its label stands')
  .action(async (project, name, { json }) => {
    const [{ id }] = await api.findImages({ project, names: [name] });
    const history = await api.history({ project, id });
    const { path, label, why, statements } = history;
    print(history, json, `${path}: ${label ?? 'no label'}. ${why}`, statements.map(describeStatement));
  });

export const sourcesCommand = editCommand('sources')
  .description('list the sources of labels, or remove one')
  .option('--remove <id>', 'its labels no longer count', wholeNumber)
  .addOption(
    new Option('--unused <id>', 'list all its entries that give no label')
      .argParser(wholeNumber)
      .conflicts('remove'),
  )
  .action(async (project, { json, remove, unused, ...approval }) => {
    if (unused !== undefined) {
      const page = await api.unusedEntries({ project, source: unused });
      return print(page, json, page.entries.map(describeSkipped));
    }
    const removed =
      remove === undefined ? undefined : await api.removeLabels({ project, source: remove, ...approval });
    const { labelSources: sources } = await api.status({ project });
    print({ sources, ...removed }, json, [
      sources.length > 0 ? sources.map(describeSource) : 'There are no sources of labels.',
      describeOutcome(removed, approval, 'undo'),
    ]);
  });

export const undoCommand = editCommand('undo')
  .description('take back the last edit of labels, classes, sources or decisions')
  .action(async (project, { json, ...approval }) => {
    const undone = await api.undo({ project, ...approval });
    if (undone.edit === null) print(undone, json, 'There is nothing to undo.');
    else print(undone, json, `Undo        ${undone.edit}`, describeOutcome(undone, approval));
  });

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

function describeStatement(entry: HistoryEntry): string {
  const { at, authority, author, origin, batch, kind, label, said, stands, remark } = entry;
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
