import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range, rollups, sort } from 'd3-array';
import sharp from 'sharp';
import { beforeEach, expect, test } from 'vitest';
import { seeded } from '../../src/main/compute/random';
import { frameAt } from '../../src/main/domain/items/frame';
import { findFfmpeg } from '../../src/main/images/clips/ffmpeg';
import { labelpick as command } from '../support/cli';
import { encodeClip, needFfmpeg, numberedClip, numberIn, phoneClip, unevenTime } from '../support/clips';
import { labelsIn, startEngine } from '../support/engine';
import { newFolder, readCsv, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';

const { api, run, labelpick } = startEngine();
beforeEach(({ skip }) => needFfmpeg(skip));

function place() {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p'), join(folder, 'pool')];
  return {
    folder,
    project,
    pool,
    add: (inputs) => run(api.add({ project, pool, features: 'builtin', ...inputs })),
  };
}

const timeOf = ({ path }) => frameAt(path).time;

/** For each frame, the number that its features were made of, and that of the file that a vendor gets. */
async function rankedAndExported(project, folder) {
  const { pool, key } = await api.status({ project });
  const { picks } = await run(api.select({ project, strategy: 'random', budget: pool }));
  const out = join(folder, 'order');
  await run(api.export({ project, format: 'folder', out, classes: ['a', 'b'] }));
  const files = new Map(readCsv(join(out, 'batch.csv')).map((row) => [row.key, join(out, row.file)]));
  const { missing } = await run(
    api.receive({
      project,
      file: write(join(folder, 'a.csv'), `key,label\n${[...files.keys()][0]},a`),
      dryRun: true,
    }),
  );
  const keys = new Map(missing.map((image) => [image.id, image.key]));
  return Promise.all(
    sort(picks, timeOf).map(async (pick) => {
      const file = files.get(keys.get(pick.id) ?? [...files.keys()][0]);
      const { width, height } = await sharp(file).metadata();
      expect([pick.width, pick.height]).toEqual([width, height]);
      const ranked = await numberIn((await labelpick.picture(key, pick.hash, 'thumbnail')).bytes);
      return { time: timeOf(pick), ranked, exported: await numberIn(file), size: [width, height] };
    }),
  );
}

test('with an uneven rate, a rotation and B-frames, every exported frame is the one that was ranked', async () => {
  const { folder, project, pool, add } = place();
  const clip = phoneClip(join(pool, "it's: a #1.mp4"), 100);
  const probe = ['-v', 'error', '-show_entries', 'frame=pict_type:stream=width', '-of', 'csv', clip];
  expect(execFileSync(join(dirname(findFfmpeg()), 'ffprobe'), probe, { encoding: 'utf8' })).toMatch(
    /frame,B.*stream,96/s,
  );
  await add({ framesEvery: 0.5 });

  const firsts = rollups(
    range(100),
    ([first]) => first,
    (number) => Math.floor(unevenTime(number) / 500),
  );
  expect(await rankedAndExported(project, folder)).toEqual(
    firsts.map(([, number]) => ({
      time: unevenTime(number),
      ranked: number,
      exported: number,
      size: [160, 96],
    })),
  );
});

test.each([
  ['a.avi', ['-c:v', 'mjpeg', '-strict', '-1'], 160],
  ['packed.avi', ['-c:v', 'mpeg4', '-bf', '2', '-q:v', '3'], 160],
  ['a.mts', ['-c:v', 'libx264', '-g', '25', '-output_ts_offset', '5000'], 160],
  ['a.mpg', ['-c:v', 'mpeg2video', '-bf', '2', '-q:v', '3'], 160],
  ['wide pixels.mkv', ['-c:v', 'libx264', '-aspect', '10:3'], 320],
])('so it is in %s', async (name, options, width) => {
  const { folder, project, pool, add } = place();
  numberedClip(join(pool, name), 58, { options });
  await add();
  const frames = await rankedAndExported(project, folder);
  expect(frames).toHaveLength(6);
  expect(new Set(frames.map(({ ranked }) => ranked)).size).toBe(6);
  for (const { ranked, exported, size } of frames) expect([exported, size]).toEqual([ranked, [width, 96]]);
});

test('a label stays with its frame through another rate, a move and a lost cache, and a clip is decoded once', async () => {
  const { project, pool, add } = place();
  numberedClip(join(pool, 'a.mp4'), 60, { options: ['-metadata', 'creation_time=2026-03-01T18:00:00Z'] });
  await add();
  const [frame] = await api.findImages({ project, names: ['a.mp4#t=3.000'] });
  await run(api.label({ project, ids: [frame.id], class: 'fox' }));
  const pathsIn = async () => (await api.frames({ project, id: frame.id })).map(({ path }) => path);

  await add({ framesEvery: 2 });
  expect(await pathsIn()).toEqual([0, 2, 3, 4].map((second) => `a.mp4#t=${second}.000`));
  renameSync(join(pool, 'a.mp4'), join(pool, 'b.mp4'));
  const withoutFfmpeg = JSON.parse(command(['add', project, '--json'], { PATH: '' }).stdout);
  expect(withoutFfmpeg).toMatchObject({ items: 4, skipped: [], framesEvery: 2 });
  expect(await labelsIn(api, project)).toEqual({ 'b.mp4#t=3.000': 'fox' });

  rmSync(join(`${project}.labelpick`, 'cache.db'));
  const { picks } = await run(api.select({ project, budget: 2, where: ['Taken>2026-03-01 18:00:01'] }));
  expect(sort(picks.map(timeOf))).toEqual([2000, 4000]);

  numberedClip(join(pool, 'b.mp4'), 60, { first: 500 });
  await expect(labelpick.picture((await api.status({ project })).key, frame.hash, 'preview')).rejects.toThrow(
    'has changed',
  );
  expect((await add()).warnings).toContainEqual(expect.stringContaining('show other pictures now'));
});

test.each(['auto', 'random', 'kcenter'])('a still scene does not fill a batch by %s', async (strategy) => {
  const { project, pool, add } = place();
  const random = seeded(0);
  const grainy = (number) =>
    Uint8Array.from({ length: 160 * 96 }, (_, at) => {
      const isAnimal = number === 30 && at % 160 < 12 && at < 160 * 8;
      return (isAnimal ? 220 : 60 + (at % 160) / 2) + 24 * random();
    });
  encodeClip(join(pool, 'still.mp4'), range(40).map(grainy));
  for (const number of range(6)) write(join(pool, `${number}.png`), await numberedImage(4 * number));
  await add({ framesEvery: 0.1 });
  const { picks, poolSize } = await run(api.select({ project, strategy, budget: 9 }));
  expect(poolSize).toBe(46);
  // The scene, the animal, and the scene once it has left.
  expect(sort(picks.slice(0, 9).flatMap(({ path }) => frameAt(path)?.time ?? []))).toEqual([0, 3000, 3100]);
});

test('a clip that cannot be read is skipped with the cause, and a cut one gives what it has', async () => {
  const { folder, project, pool, add } = place();
  const whole = readFileSync(
    numberedClip(join(folder, 'whole.mp4'), 100, { options: ['-movflags', 'faststart'] }),
  );
  write(join(pool, 'cut.mp4'), whole.subarray(0, whole.length * 0.8));
  write(join(pool, 'empty.avi'), '');
  write(join(pool, 'playlist.mp4'), `ffconcat version 1.0\nfile cut.mp4\n`);
  write(join(pool, 'a.png'), await numberedImage(1));

  const without = JSON.parse(
    command(['add', project, '--pool', pool, '--features', 'builtin', '--json'], { PATH: '' }).stdout,
  );
  expect(without.items).toBe(1);
  expect(without.skipped.map(({ reason }) => reason)).toEqual(
    Array(3).fill(expect.stringContaining('labelpick setup ffmpeg')),
  );
  expect(command(['setup', 'ffmpeg'], { PATH: '' }).stderr).toContain('Install it with');

  for (const { skipped, items } of [await add(), await add()]) {
    expect(items).toBeGreaterThan(3);
    expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
      'cut.mp4': expect.stringContaining(`It gave ${items - 1} frames`),
      'empty.avi': expect.stringContaining('damaged'),
      'playlist.mp4': expect.stringContaining('not on whitelist'),
    });
  }
});

test('a list or a table that names a clip means all its frames', async () => {
  const { folder, project, pool, add } = place();
  numberedClip(join(pool, 'a.mp4'), 30);
  numberedClip(join(pool, 'b.mp4'), 20, { first: 100 });
  await add({ metadata: [write(join(folder, 'sites.csv'), 'video,Site\na.mp4,north\nb,south')] });
  expect((await run(api.select({ project, budget: 3, where: ['Site=north'] }))).horizon).toBe(3);
  await run(api.decideByLists({ project, exclude: write(join(folder, 'private.txt'), 'a.mp4') }));
  expect(await api.status({ project })).toMatchObject({ excluded: 3, pool: 2 });
});
