// Pins a release: in its checkout, once built, run npx tsx test/releases/record.ts NUMBER.
// It needs to write to SAVED_IN, so that the paths in the saved projects are nobody's own.
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Labelpick } from '../../src/main/api/labelpick';
import { labelpick } from '../support/cli';
import { FIXTURES, newFolder, write } from '../support/files';
import { heldBy, marksAfterEachUndo } from './held';
import { commandsIn, libraryDeclarations, outputsOf } from './interface';
import { SAVED_IN, STORIES } from './stories';

const fixture = join(FIXTURES, `releases/${process.argv[2]}`);
const save = (name, value) => write(join(fixture, name), `${JSON.stringify(value, null, 1)}\n`);
const printed = (args) => labelpick(args).stdout;

mkdirSync(SAVED_IN);
process.env.LABELPICK_HOME = newFolder(SAVED_IN);
save('interface.json', {
  commands: commandsIn((words) => printed([...words, '--help'])),
  library: libraryDeclarations(),
  outputs: await outputsOf(printed, newFolder()),
});

const engine = new Labelpick();
const { api } = engine;
for (const [name, tell] of Object.entries(STORIES)) {
  const folder = join(SAVED_IN, name);
  const project = join(folder, 'project.labelpick');
  await tell(api, folder, project);
  const held = await heldBy(api, project, newFolder());
  engine.close();
  cpSync(folder, join(fixture, name), { recursive: true });
  renameSync(join(fixture, name, 'project.labelpick/project.db'), join(fixture, name, 'project.db'));
  for (const unwanted of readdirSync(folder).filter((entry) => /^(project|order \d$)/.test(entry)))
    rmSync(join(fixture, name, unwanted), { recursive: true });
  save(`${name}/held.json`, { ...held, undone: await marksAfterEachUndo(api, project) });
}
engine.close();
rmSync(SAVED_IN, { recursive: true });
