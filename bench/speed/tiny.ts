import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import pMap from 'p-map';
import sharp from 'sharp';
import { toSharp } from '../../src/main/images/pixels';
import { imagesInArchive, unpacked } from '../support/archives';
import { measureCommand } from '../support/command';
import { readIdx } from '../support/idx';
import { DATA, scratchFolder } from '../support/places';
import { rate, report, timed } from './report';

const DIGITS = 30_000;
const CIFAR = 'cifar10/cifar10-train.tar.gz';

/** The whole command, with pixels for features. The peer only decodes the same files. */
export async function timeTiny(): Promise<void> {
  const [folder, digits] = [scratchFolder(), readIdx(join(DATA, 'mnist'), 'train')];
  mkdirSync(join(folder, 'digits'));
  const pngs = range(DIGITS).map((digit) => join(folder, 'digits', `${digit}.png`));
  await pMap(pngs, (file, digit) => toSharp(digits[digit].pixels).toFile(file), { concurrency: 8 });
  const sets = [
    { name: 'MNIST PNGs', pool: join(folder, 'digits'), files: pngs },
    {
      name: 'CIFAR-10 JPEGs',
      pool: unpacked(CIFAR),
      files: imagesInArchive(CIFAR, 'train').map(({ file }) => file),
    },
  ];
  for (const { name, pool, files } of sets) {
    const command = ['add', join(folder, name), '--pool', pool, '--features', 'builtin'];
    const { seconds } = await measureCommand(command, {}, { watchMemory: false });
    report(`Adding ${files.length.toLocaleString('en')} ${name}`, seconds, rate(files.length, seconds));
    const decode = (file: string) =>
      sharp(file)
        .raw()
        .toBuffer()
        .then(() => {});
    const [peer] = await timed(() => pMap(files, decode, { concurrency: 2 * availableParallelism() }));
    report('Peer: sharp, decoding them and nothing else', peer, rate(files.length, peer));
  }
}
