import { Command, Option } from '@commander-js/extra-typings';
import type { LabelClass, Outcome } from '../api/contract';
import { UserError } from '../common/errors';
import { count } from '../common/words';
import { dryRunOption, expectOption, jsonOption, PROJECT } from './options';
import { describeOutcome, failIfOutdated } from './outcomes';
import { print } from './reports';
import { withSession } from './session';

export const classesCommand = new Command('classes')
  .argument(...PROJECT)
  .description('list the classes, or add, describe, rename or merge one')
  .addOption(
    new Option('--rename <class>', 'with --to; to the name of another class, it merges the two').conflicts([
      'add',
      'describe',
    ]),
  )
  .option('--to <name>', 'its new name')
  .addOption(new Option('--add <name>', 'a class to offer before it has labels').conflicts('describe'))
  .option('--describe <class>', 'with --as')
  .option('--as <text>', "the description of the class, for the vendor's instructions")
  .addOption(dryRunOption())
  .addOption(expectOption())
  .addOption(jsonOption())
  .action((project, { json, rename: from, to, add, describe, as: description, ...approval }) =>
    withSession(async ({ api, watch }) => {
      if ((from === undefined) !== (to === undefined))
        throw new UserError('--rename and --to go together. Give both.');
      const name = add ?? describe;
      if (description === undefined ? describe !== undefined : name === undefined)
        throw new UserError('--describe and --as go together. Give both.');

      let outcome: Outcome | undefined;
      if (
        describe !== undefined &&
        !(await api.classes({ project })).some((known) => known.name === describe)
      )
        throw new UserError(`There is no class "${describe}". Check the name, or add it (--add).`);
      if (name !== undefined)
        outcome = await watch((call) => api.describeClass({ project, name, description, ...approval }, call));
      if (from !== undefined && to !== undefined)
        outcome = await watch((call) => api.renameClass({ project, from, to, ...approval }, call));

      print({ classes: await api.classes({ project }), ...outcome }, json, ({ classes }) => [
        ...(classes.length > 0 ? classes.map(describeClass) : ['There are no classes yet.']),
        ...(outcome ? describeOutcome(outcome, approval, 'undo') : []),
      ]);
      failIfOutdated(outcome);
    }),
  );

function describeClass({ name, labels, digit, description, aliases }: LabelClass): string {
  const also = aliases.length > 0 ? `, also spelled ${aliases.join(', ')}` : '';
  return `${digit ?? ' '}  ${name} (${count(labels, 'label')}${also})${description && `: ${description}`}`;
}
