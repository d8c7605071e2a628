// Holds the product to the right results of awkward but ordinary inputs. Name cases to run only those.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Labelpick } from '../src/main/api/labelpick';
import { messageOf } from '../src/main/common/messages/errors';
import { checkCase } from './cases/check-case';
import { unpacked } from './support/archives';

const ARCHIVES = ['../inputs/cases.tar.gz', '../inputs/cases-2.tar.gz'];

const all = ARCHIVES.map(unpacked)
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((folder) => existsSync(join(folder, 'expect.json')));
const asked = process.argv.slice(2).map((name) => {
  const folder = all.find((one) => basename(one) === name);
  if (!folder) throw new Error(`The cases are: ${all.map((one) => basename(one)).join(', ')}.`);
  return folder;
});

const folders = asked.length > 0 ? asked : all;
const labelpick = new Labelpick();
let failed = 0;
for (const folder of folders) {
  try {
    console.log(`ok    ${basename(folder)}${await checkCase(labelpick, folder)}`);
  } catch (error) {
    failed++;
    console.log(`FAIL  ${basename(folder)}: ${messageOf(error)}`);
  }
}
labelpick.close();
console.log(`${folders.length - failed} of ${folders.length} cases hold.`);
process.exitCode = failed > 0 ? 1 : 0;
