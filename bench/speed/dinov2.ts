import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { DINOV2, DINOV2_BASE, QUALITIES } from '../../src/main/domain/machine/model';
import { trashnetFiles } from '../support/archives';
import { measureCommand } from '../support/command';
import { scratchFolder } from '../support/places';
import { runPeer } from '../support/python';
import { report, rate } from './report';

const EVERY = 3;
/** The peer's rate does not depend on how many it is given, since its start is not timed. */
const FILES_FOR_PEER = 128;

/** A third of TrashNet. Ours is the whole of `labelpick add`, with its start, hashes and thumbnails. */
export async function timeDinov2(): Promise<void> {
  const folder = scratchFolder();
  const pool = join(folder, 'pool');
  mkdirSync(pool);
  for (const file of trashnetFiles().filter((_, place) => place % EVERY === 0))
    copyFileSync(file, join(pool, basename(file)));
  const files = readdirSync(pool).map((name) => join(pool, name));
  for (const { name } of [DINOV2, DINOV2_BASE]) await measureCommand(['setup', 'model', name]);

  const peer = runPeer<{ batch: number; seconds: number }>('dinov2.py', {
    files: files.slice(0, FILES_FOR_PEER),
    cores: availableParallelism(),
  });
  report(
    `transformers: ${FILES_FOR_PEER} files, in batches of ${peer.batch}`,
    peer.seconds,
    rate(FILES_FOR_PEER, peer.seconds),
  );
  for (const [option, choice] of [
    ...QUALITIES.map((quality) => ['--quality', quality]),
    ['--features', DINOV2_BASE.name],
  ]) {
    const { seconds } = await measureCommand(
      ['add', join(folder, choice), '--pool', pool, option, choice],
      {},
      { watchMemory: false },
    );
    const times = files.length / seconds / (FILES_FOR_PEER / peer.seconds);
    report(
      `DINOv2, ${choice}: ${files.length} files`,
      seconds,
      `${rate(files.length, seconds)}, ${times.toFixed(2)} times theirs`,
    );
  }
}
