// The entry of the command line.
import { explain } from '../common/messages/errors';
import { program } from './program';
import { notify } from './reports';
import { Interrupted } from './session';

try {
  await program.parseAsync();
} catch (error) {
  notify(`error: ${explain(error)}`);
  if (process.env.LABELPICK_DEBUG) console.error(error);
  process.exitCode = error instanceof Interrupted ? 130 : 1;
}
