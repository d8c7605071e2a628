import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { StallWatch } from '../../src/main/common/control/stall-watch';
import { captureOfClip } from '../../src/main/images/clips/clip-tags';
import { framesAt, framesEach } from '../../src/main/images/clips/frames';
import { shownPixels } from '../../src/main/images/clips/tone-mapping';
import { withLocalTimes } from '../../src/main/sources/clips/local-times';
import { encodeClip, HEIGHT, needFfmpeg, WIDTH } from '../support/clips';
import { newFolder, write } from '../support/files';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe.skipIf(process.platform === 'win32')('an ffmpeg that hangs', () => {
  /** A script around a program that heeds no request to end. Gives that program's id once it runs. */
  function hangingFfmpeg() {
    const folder = newFolder();
    const file = join(folder, 'id');
    const script = `#!/bin/sh\ntrap '' INT TERM PIPE\nsleep 600 &\necho $! > '${file}.new'; mv '${file}.new' '${file}'\nwait`;
    chmodSync(write(join(folder, 'ffmpeg'), script), 0o755);
    vi.stubEnv('PATH', [folder, process.env.PATH].join(delimiter));
    return async () => {
      while (!existsSync(file)) await setTimeout(10);
      return Number(readFileSync(file, 'utf8'));
    };
  }
  /** One that nobody has yet collected has ended too. */
  const ending = (id) =>
    vi.waitFor(
      () => expect(String(spawnSync('ps', ['-o', 'stat=', '-p', id]).stdout)).toMatch(/^\s*(Z|$)/),
      20_000,
    );

  test('is given up, and leaves no process', async () => {
    const started = hangingFfmpeg();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const first = framesEach('a.mp4', 1, {}).next();
    const id = await started();
    vi.advanceTimersByTime(30_000);
    vi.useRealTimers();
    await expect(first).rejects.toThrow('no progress');
    await ending(id);
  });

  test('ends with a process that is killed', async () => {
    const started = hangingFfmpeg();
    const module = new URL('../../src/main/common/control/tethered.ts', import.meta.url);
    const script = `import { startTethered } from '${module}'; startTethered('ffmpeg', []);`;
    const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type', 'module', '--eval', script]);
    const id = await started();
    parent.kill('SIGKILL');
    await once(parent, 'exit');
    await ending(id);
  });
});

test('work that shows progress is waited for however long it takes', async () => {
  vi.useFakeTimers();
  const watch = new StallWatch(30, () => new Error('stalled'));
  setInterval(() => watch.noteProgress(), 29_000);
  const result = watch.waitFor(new Promise((resolve) => globalThis.setTimeout(resolve, 600_000, 'done')));
  vi.advanceTimersByTime(600_000);
  expect(await result).toBe('done');
});

describe('high dynamic range', () => {
  // BT.2408 puts a grey card, of 26 cd/m², at 38% of both signals, and white paper, of 203, at 75% and 58%.
  const [GREY, WHITE] = [255 * (26 / 203) ** (1 / 2.4), 255 * 0.8 ** (1 / 2.4)];

  test.for([
    ['arib-std-b67', 0.75, [GREY, WHITE]],
    ['smpte2084', 0.58, [GREY, WHITE]],
    ['log100', 0.75, [0.38 * 255, 0.75 * 255]],
  ])(
    'a clip in %s has the same levels in the scan and in an export',
    async ([curve, white, levels], { skip }) => {
      needFfmpeg(skip);
      const halves = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) =>
        Math.round(255 * (at < (WIDTH * HEIGHT) / 2 ? 0.38 : white)),
      );
      const file = encodeClip(join(newFolder(), 'a.mkv'), [halves], {
        filters: [`setparams=color_trc=${curve}`],
        options: ['-c:v', 'ffv1', '-pix_fmt', 'yuv420p10le', '-color_trc', curve],
      });
      for (const frames of [framesEach(file, 1, { side: 32 }), framesAt(file, [0])]) {
        const seen = [];
        for await (const { pixels } of frames) seen.push(pixels.data[0], pixels.data.at(-1));
        expect(seen).toEqual(levels.map((level) => expect.closeTo(level, -1)));
      }
    },
  );

  test('a colour of the wide gamut is as pure as it was', () => {
    // The red of BT.709 at 100 cd/m² is 62.7, 6.9 and 1.6 in the primaries of BT.2020.
    const data = Buffer.from(
      Uint16Array.from([0.4623, 0.2722, 0.1778], (signal) => 65535 * signal).buffer,
    ).swap16();
    const [red, ...others] = shownPixels(
      { width: 1, height: 1, depth: 2, data },
      { transfer: 'smpte2084' },
    ).data;
    expect(red).toBeCloseTo(255 * (100 / 203) ** (1 / 2.4), -1);
    expect(Math.max(...others)).toBeLessThan(20);
  });
});

describe("a clip's time", () => {
  const UTC = { creation_time: '2025-06-15T03:30:09.000000Z' };
  const ANDROID = { ...UTC, 'com.android.version': '14' };
  const photo = (file, day) => ({
    file,
    capture: JSON.stringify({ taken: Date.parse(`${day}T19:00:00Z`), utcOffset: -7 * 3_600_000 }),
  });

  test.each([
    [
      "Apple's",
      'IMG_1.MOV',
      { ...UTC, 'com.apple.quicktime.creationdate': '2025-06-14T20:30:00-0700' },
      [],
      '14T20:30:00',
    ],
    ["an old iPhone's", 'IMG_1.MOV', { ...UTC, date: '2025-06-15T09:00:00+0530' }, [], '15T09:00:00'],
    [
      "Samsung's offset",
      'a.mp4',
      { ...ANDROID, 'com.samsung.android.utc_offset': '+0530' },
      [],
      '15T09:00:09',
    ],
    ['its name', 'VID_20250614_203000.mp4', ANDROID, [], '14T20:30:00'],
    ['its name alone', '2025-06-14 20.30.00.mkv', {}, [], '14T20:30:00'],
    ['not a name that is the stamp in no zone', 'VID_20250614_202300.mp4', ANDROID, [], '15T03:30:09'],
    [
      "a photograph's zone",
      'PXL_20250615_033000123.mp4',
      ANDROID,
      [photo('a.jpg', '2025-06-14')],
      '14T20:30:09',
    ],
    ["not an old photograph's", 'a.mp4', ANDROID, [photo('a.jpg', '2025-06-01')], '15T03:30:09'],
    ["not another folder's", 'a.mp4', ANDROID, [photo('other/a.jpg', '2025-06-14')], '15T03:30:09'],
    ["a camera's own clock", 'a.mp4', UTC, [photo('a.jpg', '2025-06-14')], '15T03:30:09'],
  ])('is %s', (_, name, tags, others, wanted) => {
    const capture = JSON.stringify(captureOfClip(new Map(Object.entries(tags))));
    const [frame] = withLocalTimes([{ file: `${name}#t=0.000`, capture }, ...others]);
    expect(new Date(JSON.parse(frame.capture).taken).toISOString()).toBe(`2025-06-${wanted}.000Z`);
  });
});
