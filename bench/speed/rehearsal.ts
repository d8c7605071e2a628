import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { finish } from '../../src/main/api/contract';
import { seeded, shuffled } from '../../src/main/compute/random';
import { toSharp } from '../../src/main/images/pixels';
import { imagesInArchive, TRASHNET } from '../support/archives';
import { measureCommand } from '../support/command';
import { withEngine } from '../support/engine';
import { readIdx } from '../support/idx';
import { DATA, scratchFolder } from '../support/places';
import { report } from './report';

const LABELS = 600;
const SHUFFLES = 20;

/** A project of labeled images alone, which `save` writes. */
async function labeledProject(
  labels: number[],
  save: (place: number, file: string) => unknown,
  features: string,
) {
  const folder = scratchFolder();
  const [project, pool, table] = ['project', 'pool', 'labels.csv'].map((name) => join(folder, name));
  mkdirSync(pool);
  for (const place of labels.keys()) await save(place, join(pool, `${place}.png`));
  const labelWith = async (given: number[]): Promise<void> => {
    writeFileSync(table, ['path,label', ...given.map((label, place) => `${place}.png,${label}`)].join('\n'));
    await measureCommand(['add', project, '--pool', pool, '--labels', table, '--features', features]);
  };
  await labelWith(labels);
  return { project, labelWith };
}

export async function timeRehearsal(): Promise<void> {
  const photos = shuffled(imagesInArchive(...TRASHNET), seeded(0)).slice(0, LABELS);
  const trash = await labeledProject(
    photos.map(({ label }) => label),
    (place, file) => copyFileSync(photos[place].file, file),
    'dinov2-small',
  );
  for (const run of ['the first', 'a later one'])
    report(
      `Rehearsing on 600 TrashNet labels with DINOv2, ${run}`,
      (await measureCommand(['rehearse', trash.project])).seconds,
    );

  const digits = readIdx(join(DATA, 'mnist'), 'train').slice(0, LABELS);
  const labels = digits.map(({ label }) => label);
  const { project, labelWith } = await labeledProject(
    labels,
    (place, file) => toSharp(digits[place].pixels).toFile(file),
    'builtin',
  );
  for (const backend of ['tensorflow', 'wasm'])
    report(
      `Rehearsing on 600 MNIST labels, ${backend}`,
      (await measureCommand(['rehearse', project], { LABELPICK_BACKEND: backend })).seconds,
    );

  let alarms = 0;
  await withEngine(async (api) => {
    for (const seed of range(SHUFFLES)) {
      await labelWith(shuffled(labels, seeded(seed, 'shuffled labels')));
      const { strategies } = await finish(api.rehearse({ project, seed }), () => {});
      alarms += Number(strategies.some(({ verdict }) => verdict !== 'tie'));
    }
  });
  console.log(`Of ${SHUFFLES} rehearsals on shuffled labels, ${alarms} reported anything but ties.`);
}
