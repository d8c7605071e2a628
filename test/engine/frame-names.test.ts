import { join } from 'node:path';
import { range, rollups } from 'd3-array';
import { beforeEach, expect, test } from 'vitest';
import { framePath } from '../../src/main/domain/items/frame';
import { HEIGHT, needFfmpeg, phoneClip, unevenTime, WIDTH } from '../support/clips';
import { imagesIn, startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';

const { api, run } = startEngine();
beforeEach(({ skip }) => needFfmpeg(skip));

test("boxes reach a clip's frames by number and by time, at an uneven rate", async () => {
  const folder = newFolder();
  const [project, pool] = [join(folder, 'p'), join(folder, 'pool')];
  phoneClip(join(pool, 'night/a.mp4'), 30);
  const inPool = rollups(
    range(30),
    ([first]) => first,
    (number) => Math.floor(unevenTime(number) / 1000),
  ).map(([, number]) => number);
  async function lefts() {
    const images = await imagesIn(api, project);
    const annotations = await api.annotations({ project, ids: images.map(({ id }) => id) });
    const leftOf = ({ label }) => label && Math.round(label.objects[0].box.x * WIDTH);
    return Object.fromEntries(images.map(({ path }, place) => [path, leftOf(annotations[place])]));
  }
  const pathOf = (number) => framePath({ clip: 'night/a.mp4', time: unevenTime(number) });
  const expected = (leftOf) => Object.fromEntries(inPool.map((number) => [pathOf(number), leftOf(number)]));

  // Each box's left edge is its frame's number.
  const key = (frame) => `<box frame="${frame}" outside="0" xtl="${frame}" ytl="0" xbr="99" ybr="50"/>`;
  const tracks = write(
    join(folder, 'tracks.xml'),
    `<annotations><meta><task><source>a.mp4</source><stop_frame>29</stop_frame>
    <original_size><width>${WIDTH}</width><height>${HEIGHT}</height></original_size></task></meta>
    <track label="fox">${key(0)}${key(29)}</track></annotations>`,
  );
  const { reviews } = await run(api.add({ project, pool, labels: tracks, features: 'builtin' }));
  expect(await lefts()).toEqual(expected((number) => number));
  expect(reviews[0].understood.leftOut).toEqual([
    { path: 'a.mp4', reason: expect.stringContaining(`${30 - inPool.length} entries`) },
  ]);

  // Of two times at which a frame shows, the nearer counts.
  const rows = range(30).flatMap((number) =>
    [10, 30].map((late) => `a.mp4#t=${(unevenTime(number) + late) / 1000},fox,${number + late},0,99,50`),
  );
  const table = write(join(folder, 'boxes.csv'), `path,label,xmin,ymin,xmax,ymax\n${rows.join('\n')}`);
  await run(api.add({ project, labels: table }));
  expect(await lefts()).toEqual(expected((number) => number + 10));
});

test('in a delivery, an image with a shape that cannot be read stays owed', async () => {
  const folder = newFolder();
  const [project, pool, out] = ['p', 'pool', 'order'].map((name) => join(folder, name));
  phoneClip(join(pool, 'a.mp4'), 12);
  await run(api.add({ project, pool, task: 'boxes', features: 'builtin' }));
  const { picks } = await run(api.select({ project, strategy: 'random', budget: 2 }));
  await run(api.export({ project, format: 'cvat', out, classes: ['fox'] }));
  const box = '<box label="fox" xtl="1" ytl="1" xbr="9" ybr="9"/>';
  const file = write(
    join(folder, 'back.xml'),
    `<annotations><image name="${picks[0].path}">${box}</image><image name="${picks[1].path}">${box}<blob/></image></annotations>`,
  );
  expect(await run(api.receive({ project, file, unmarkedEmpty: true }))).toMatchObject({
    matched: 1,
    skipped: 0,
    missing: [{ path: picks[1].path }],
    unused: [{ path: picks[1].path, reason: expect.stringContaining('"blob"') }],
  });
});
