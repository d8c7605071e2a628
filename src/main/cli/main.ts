// The entry of the command line.
import { runCommand } from './program';

await runCommand(process.argv.slice(2));
