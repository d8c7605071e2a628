import { Option } from '@commander-js/extra-typings';
import type { LabelClass, LabelOutcome } from '../api/contract';
import { UserError } from '../common/messages/errors';
import { count } from '../common/messages/words';
import { editCommand, spellingPair } from './options';
import { describeHeld, describeOutcome } from './outcomes';
import { print } from './output';
import { api } from './session';

export const classesCommand = editCommand('classes')
  .description(
    'list the classes and the spellings that are held back, or add, describe, rename, merge or delete one',
  )
  .addOption(
    new Option('--rename <class>', 'with --to; to the name of another class, it merges the two').conflicts([
      'add',
      'describe',
    ]),
  )
  .option('--to <name>', 'its new name')
  .addOption(
    new Option('--map <spelling=class>', 'take a spelling for a class, or with =skip for a skip')
      .argParser(spellingPair)
      .conflicts(['rename', 'add', 'describe']),
  )
  .addOption(new Option('--add <name>', 'a class to offer before it has labels').conflicts('describe'))
  .option('--describe <class>', 'with --as')
  .option('--as <text>', "the description of the class, for the vendor's instructions")
  .addOption(
    new Option('--delete <class>', 'take it out of every label, and out of later packages').conflicts([
      'rename',
      'map',
      'add',
      'describe',
    ]),
  )
  .action(async (project, options) => {
    const {
      json,
      rename: from,
      to,
      map,
      add,
      describe,
      as: description,
      delete: deleted,
      ...approval
    } = options;
    if ((from === undefined) !== (to === undefined))
      throw new UserError('--rename and --to go together. Give both.');
    const name = add ?? describe;
    if (description === undefined ? describe !== undefined : name === undefined)
      throw new UserError('--describe and --as go together. Give both.');

    let outcome: LabelOutcome | undefined;
    const isClass = async (wanted: string): Promise<boolean> =>
      (await api.classes({ project })).some((known) => known.name === wanted);
    if (describe !== undefined && !(await isClass(describe)))
      throw new UserError(`There is no class "${describe}". Check the name, or add it (--add).`);
    if (name !== undefined) outcome = await api.describeClass({ project, name, description, ...approval });
    if (from !== undefined && to !== undefined)
      outcome = await api.renameClass({ project, from, to, ...approval });
    if (deleted !== undefined) outcome = await api.deleteClass({ project, name: deleted, ...approval });
    if (map) {
      const isSkip = map.to === 'skip' && !(await isClass(map.to));
      outcome = await api.renameClass({ project, ...map, ...(isSkip && { to: null }), ...approval });
    }

    const { held } = await api.ledger({ project });
    const classes = await api.classes({ project });
    print({ classes, held, ...outcome }, json, [
      classes.length > 0 ? classes.map(describeClass) : 'There are no classes yet.',
      describeHeld(held),
      describeOutcome(outcome, approval, 'undo'),
    ]);
  });

function describeClass({ name, labels, digit, description, aliases }: LabelClass): string {
  const also = aliases.length > 0 ? `, also spelled ${aliases.join(', ')}` : '';
  return `${digit ?? ' '}  ${name} (${count(labels, 'label')}${also})${description && `: ${description}`}`;
}
