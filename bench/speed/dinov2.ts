import { copyFileSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { DINOV2, DINOV2_BASE } from '../../src/main/domain/machine/model';
import { trashnetFiles } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { runPeer } from '../support/python';
import { report, rate } from './report';

/** The peer's rate does not depend on how many it is given, since its start is not timed. */
const FILES_FOR_PEER = 128;
/** Each is given every so many of TrashNet's files, which makes a minute or two of work. */
const CHOICES = [
  { option: '--quality', choice: 'fast', every: 1 },
  { option: '--quality', choice: 'balanced', every: 1 },
  { option: '--quality', choice: 'best', every: 3 },
  { option: '--features', choice: DINOV2_BASE.name, every: 12 },
];

/** Ours is the whole of `labelpick add`, with its start, hashes and thumbnails. */
export async function timeDinov2(): Promise<void> {
  const all = trashnetFiles();
  for (const { name } of [DINOV2, DINOV2_BASE]) await measureCommand(['setup', 'model', name]);

  const peers = runPeer<{ precision: string; batch: number; seconds: number }[]>('dinov2.py', {
    files: all.slice(0, FILES_FOR_PEER),
    cores: availableParallelism(),
  });
  for (const { precision, batch, seconds } of peers)
    report(`transformers in ${precision}, in batches of ${batch}`, seconds, rate(FILES_FOR_PEER, seconds));

  for (const { option, choice, every } of CHOICES) {
    const [folder, files] = [scratchFolder(), all.filter((_, place) => place % every === 0)];
    const pool = join(folder, 'pool');
    mkdirSync(pool);
    for (const file of files) copyFileSync(file, join(pool, basename(file)));
    const { seconds } = await measureCommand(
      ['add', join(folder, 'project'), '--pool', pool, option, choice],
      {},
      { watchMemory: false },
    );
    const ratios = peers.map(
      (peer) =>
        `${(files.length / seconds / (FILES_FOR_PEER / peer.seconds)).toFixed(2)} times ${peer.precision}`,
    );
    report(
      `DINOv2, ${choice}: ${files.length} files`,
      seconds,
      [rate(files.length, seconds), ...ratios].join(', '),
    );
  }
}
