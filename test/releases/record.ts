// Pins a release with its own code: npx tsx test/releases/record.ts NUMBER CHECKOUT, once that checkout is built.
// It needs to write to SAVED_IN, so that the paths in the saved projects are nobody's own.
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FIXTURES, newFolder, write } from '../support/files';
import { fieldsOf, pinned, restore, SAVED_IN, visitsTo } from './held';
import { commandsIn, libraryDeclarations, outputsOf } from './interface';
import { STORIES } from './stories';

const [release, checkout] = process.argv.slice(2);
const fixture = join(FIXTURES, 'releases', release);
const save = (name, value) => write(join(fixture, name), `${JSON.stringify(value, null, 1)}\n`);
const { Labelpick } = await import(resolve(checkout, 'src/main/api/labelpick.ts'));
const { program } = await import(resolve(checkout, 'src/main/cli/program.ts'));

async function labelpick(args) {
  let printed = '';
  console.log = (text) => (printed += text);
  await program.parseAsync(args, { from: 'user' });
  return printed;
}

// Each command listens for Ctrl+C.
process.setMaxListeners(0);
mkdirSync(SAVED_IN);
process.env.LABELPICK_HOME = newFolder(SAVED_IN);
save('interface.json', {
  commands: commandsIn(program),
  library: libraryDeclarations(checkout),
  outputs: await outputsOf(labelpick, newFolder()),
});

for (const [name, tell] of Object.entries(STORIES)) {
  const [folder, saved] = [join(SAVED_IN, name), join(fixture, name)];
  const engine = new Labelpick();
  await tell(engine.api, folder, join(folder, 'project.labelpick'));
  engine.close();
  cpSync(folder, saved, { recursive: true });
  renameSync(join(saved, 'project.labelpick/project.db'), join(saved, 'project.db'));
  for (const unwanted of readdirSync(folder).filter((entry) => /^(project|order \d$)/.test(entry)))
    rmSync(join(saved, unwanted), { recursive: true });
  rmSync(folder, { recursive: true });

  const held = { fields: await fieldsOf(restore(saved, labelpick)) };
  const visits = visitsTo(saved, await restore(saved, labelpick).ask('status'));
  for (const [title, visit] of Object.entries(visits)) {
    const copy = restore(saved, labelpick);
    held[title] = pinned(await visit(copy), saved, copy);
  }
  save(`${name}/held.json`, held);
}
rmSync(SAVED_IN, { recursive: true });
