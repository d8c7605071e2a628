import { Command } from '@commander-js/extra-typings';
import { version } from '../../../package.json';
import { spell } from '../api/labelpick';
import { explain } from '../common/messages/errors';
import { healthCommand, rehearseCommand } from './analysis-commands';
import { classesCommand } from './classes-command';
import { historyCommand, labelCommand, outlineCommand, sourcesCommand, undoCommand } from './label-commands';
import { doctorCommand, setupCommands } from './machine-commands';
import { notify } from './output';
import { addCommand, statusCommand } from './project-commands';
import { ledgerCommand, receiveCommand } from './receive-commands';
import { autolabelCommand, evaluateCommand, forecastCommand } from './results-commands';
import { searchCommand } from './search-command';
import { selectCommand } from './select-command';
import { cancelCommand, exportCommand } from './send-commands';
import { heedInterruptions, Interrupted, labelpick } from './session';
import { demoCommand, openWindow, sandboxOption, serveCommand } from './window-commands';

export const program = new Command('labelpick')
  .description('Choose which images to pay to have labeled. With no command, opens the window.')
  .version(version)
  .argument('[project]', 'the project to open')
  .addOption(sandboxOption())
  // Or it would take that option from the command that follows.
  .enablePositionalOptions()
  .helpCommand('help [command]', "list a command's options")
  .action(openWindow);

const setupCommand = new Command('setup').description('install optional parts');
for (const command of setupCommands) setupCommand.addCommand(command);

const commands = [
  addCommand,
  healthCommand,
  searchCommand,
  selectCommand,
  rehearseCommand,
  exportCommand,
  receiveCommand,
  ledgerCommand,
  cancelCommand,
  evaluateCommand,
  forecastCommand,
  autolabelCommand,
  classesCommand,
  sourcesCommand,
  labelCommand,
  outlineCommand,
  historyCommand,
  undoCommand,
  statusCommand,
  demoCommand,
  serveCommand,
  setupCommand,
  doctorCommand,
];
for (const command of commands) program.addCommand(command);

export async function runCommand(words: string[]): Promise<void> {
  heedInterruptions();
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    notify(`error: ${spell(explain(error))}`);
    if (process.env.LABELPICK_DEBUG) console.error(error);
    process.exitCode = error instanceof Interrupted ? 130 : 1;
  } finally {
    labelpick.shutDown();
  }
}
