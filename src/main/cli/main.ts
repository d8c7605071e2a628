// The entry of the command line.
import { Command } from '@commander-js/extra-typings';
import { version } from '../../../package.json';
import { explain } from '../common/errors';
import { healthCommand, rehearseCommand } from './analysis-commands';
import { doctorCommand, setupCommand } from './machine-commands';
import { addCommand, cancelCommand, statusCommand } from './project-commands';
import { notify } from './reports';
import { selectCommand } from './select-command';
import { Interrupted } from './session';
import { exportCommand, ledgerCommand, receiveCommand } from './vendor-commands';
import { demoCommand, openWindow, serveCommand } from './window-commands';

const program = new Command('labelpick')
  .description('Choose which images to pay to have labeled. With no command, opens the window.')
  .version(version)
  .argument('[project]', 'the project to open')
  .action(openWindow);

const commands = [
  addCommand,
  healthCommand,
  selectCommand,
  rehearseCommand,
  exportCommand,
  receiveCommand,
  ledgerCommand,
  cancelCommand,
  statusCommand,
  demoCommand,
  serveCommand,
  setupCommand,
  doctorCommand,
];
for (const command of commands) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  notify(`error: ${explain(error)}`);
  if (process.env.LABELPICK_DEBUG) console.error(error);
  process.exitCode = error instanceof Interrupted ? 130 : 1;
}
