import { cpSync, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { max, median } from 'd3-array';
import { size } from '../../src/main/common/messages/words';
import { measureCommand } from '../support/command';
import { cacheFolder, scratchFolder } from '../support/places';
import { secondsToCancel } from '../support/processes';
import { pythonWith, runPeer } from '../support/python';
import { writeCoco, writeMegaDetector, writePool } from './made-json';
import { report } from './report';

/** As many as COCO's training set has. */
const IMAGES = 118_000;
/** In each image, which makes 1 GB. */
const DETECTIONS = 64;
const REPEATS = 3;
/** Shares of the time that a whole run takes. */
const CANCELLED_AT = [0.1, 0.5, 0.85];

/** A COCO file and a season of MegaDetector's results, each added to a project that has its pool. */
export async function timeLargeFiles(): Promise<void> {
  const [folder, base] = [scratchFolder(), await projectWithPool()];
  const python = pythonWith('pycocotools', ['pycocotools']);
  const file = join(folder, 'file.json');
  const project = join(folder, 'project.labelpick');
  const startAfresh = (): void => {
    rmSync(project, { recursive: true, force: true });
    cpSync(base, project, { recursive: true });
  };
  const empty = statSync(join(base, 'project.db')).size;
  startAfresh();
  await reportRepeated('add with nothing new, with the pool alone', ['add', project]);

  for (const isCoco of [true, false]) {
    await (isCoco ? writeCoco(file, IMAGES) : writeMegaDetector(file, IMAGES, DETECTIONS));
    const adding = ['add', project, isCoco ? '--labels' : '--predictions', file];
    startAfresh();
    const { seconds, peakBytes } = await measureCommand(adding);
    const grown = statSync(join(project, 'project.db')).size - empty;
    const what = `${size(statSync(file).size)} of ${isCoco ? 'COCO labels' : "MegaDetector's results"}`;
    report(
      `Adding ${what}`,
      seconds,
      `${Math.round(peakBytes / 1e6)} MB; project.db grows by ${size(grown)}`,
    );
    await reportRepeated('  Then the same file again', adding);
    await reportRepeated('  Then add with nothing new', ['add', project]);

    const waits = [];
    for (const share of CANCELLED_AT) {
      startAfresh();
      waits.push(await secondsToCancel(adding, share * seconds));
    }
    report(`  The slowest of ${waits.length} endings after Ctrl+C`, max(waits, (wait) => wait) ?? NaN);
    const peer = runPeer<{ seconds: number; peakBytes: number }>('load_json.py', { file, isCoco }, python);
    report(
      `  Peer: only loading it, with ${isCoco ? 'pycocotools' : 'json.load'}`,
      peer.seconds,
      size(peer.peakBytes),
    );
  }
}

/** So short a command depends on what the system has cached. */
async function reportRepeated(title: string, args: string[]): Promise<void> {
  const times = [];
  while (times.length < REPEATS) times.push((await measureCommand(args, {}, { watchMemory: false })).seconds);
  report(title, median(times) ?? NaN, `the slowest of ${REPEATS} took ${max(times)?.toFixed(1)} s`);
}

/** Reading its images takes minutes, so the pool and the project's cache are kept. */
async function projectWithPool(): Promise<string> {
  const kept = cacheFolder(`large-${IMAGES}`);
  const [pool, project] = [join(kept, 'pool'), join(kept, 'project.labelpick')];
  if (!existsSync(pool)) {
    writePool(`${pool}.partial`, IMAGES);
    renameSync(`${pool}.partial`, pool);
  }
  rmSync(join(project, 'project.db'), { force: true });
  await measureCommand(['add', project, '--pool', pool, '--features', 'builtin'], {}, { watchMemory: false });
  return project;
}
