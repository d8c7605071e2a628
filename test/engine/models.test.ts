import { once } from 'node:events';
import {
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  truncateSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import sharp from 'sharp';
import { publishedDinov2 } from '../../bench/support/published-dinov2';
import { createWork } from '../../src/main/common/control/work';
import { GraphBuilder } from '../../src/main/compute/graph-builder';
import { dot, fromRows, rowOf } from '../../src/main/compute/matrix';
import { DINOV2, QUALITIES } from '../../src/main/domain/machine/model';
import { chooseDefault, chooseDinov2 } from '../../src/main/features/choice';
import { dinov2Weights, installDinov2 } from '../../src/main/features/dinov2/install';
import { extractStream } from '../../src/main/features/extract-stream';
import { extractorFor } from '../../src/main/features/extractors';
import { inspectModel } from '../../src/main/features/model-extractors';
import { paceFor } from '../../src/main/features/onnx/pace';
import { decode } from '../../src/main/images/decode';
import { extractorOf, switchExtractor } from '../../src/main/sources/features/extractor-choice';
import { Project } from '../../src/main/store/project';
import { realWeights } from '../support/dinov2';
import { startEngine } from '../support/engine';
import { FIXTURES, newFolder, write, writeDataset } from '../support/files';

const { api, run, cli, engine } = startEngine();
const PHOTOS = join(FIXTURES, 'images', 'same-name');

beforeEach(() => {
  vi.stubEnv('LABELPICK_FEATURES', '');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(dirname(dinov2Weights()), { recursive: true, force: true });
});

/** Stands in for huggingface.co. Returns the paths that it is asked for. */
async function hub(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(response, request);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`);
  vi.stubEnv('HF_HUB_OFFLINE', '');
  return asked;
}

describe('DINOv2', () => {
  test('it is downloaded once, when photographs first need it', async ({ skip }) => {
    const weights = realWeights(skip);
    const asked = await hub((response) => createReadStream(weights).pipe(response));
    const add = (request) => run(api.add({ project: join(newFolder(), 'p'), pool: PHOTOS, ...request }));
    const plain = await add({ features: 'builtin' });
    expect(plain).toMatchObject({ features: 'colour, edges and texture', featureAdvice: expect.any(String) });
    const { pool: small } = await writeDataset(newFolder(), { pool: 3, labeled: 0 });
    const grey = await add({ pool: small });
    expect([grey.features, asked]).toEqual(['28×28 grey pixels', []]);

    const pretrained = { features: 'DINOv2-small', featureAdvice: null };
    const [first, second] = await Promise.all([add(), add({ project: grey.project })]);
    expect([first, second]).toMatchObject([pretrained, pretrained]);
    expect(run.stages).toContain('Downloading DINOv2 (kB)');
    expect(await run(api.setUpModel({}))).toMatchObject({ installed: true });
    expect(asked).toEqual([`/facebook/dinov2-small/resolve/${DINOV2.revision}/model.safetensors`]);
    expect(await run(api.add({ project: plain.project }))).toEqual(plain);

    // As on another machine, to which only the labels were taken.
    for (const path of [dinov2Weights(), join(first.project, 'cache.db')]) rmSync(path);
    expect((await run(api.select({ project: first.project, budget: 1 }))).budget).toBe(1);
    expect(asked).toHaveLength(2);
  });

  test.each([
    ['HF_HUB_OFFLINE forbids', 0, (response) => response.end()],
    ['status 503', 1, (response) => response.writeHead(503).end()],
    ['wrong checksum', 1, (response) => response.end('<html>Sign in to this network</html>')],
  ])('without it (%s), photographs get no other features unasked', async (cause, requests, answer) => {
    const asked = await hub(answer);
    if (requests === 0) vi.stubEnv('HF_HUB_OFFLINE', 'TRUE');
    const project = join(newFolder(), 'p');
    const { status, stderr } = await cli(['select', project, '--pool', PHOTOS, '--budget', '1']);
    expect([status, asked.length]).toEqual([1, requests]);
    expect(stderr).toMatch(new RegExp(`${cause}.*setup model --from.*--features builtin`));
    expect(await api.status({ project })).toMatchObject({ items: 0, features: null });
    expect((await cli(['add', project, '--pool', PHOTOS, '--features', 'builtin'])).status).toBe(0);
  });

  test.each([
    ['a wrong file', (response) => response.end('<html>Sign in to this network</html>'), /wrong checksum/],
    ['a refusal', (response) => response.writeHead(403).end(), /status 403.*--from/],
  ])('%s leaves nothing behind', async (_, answer, message) => {
    await hub(answer);
    await expect(run(api.setUpModel({}))).rejects.toThrow(message);
    expect(readdirSync(dirname(dinov2Weights()))).toEqual([]);
  });

  test('a broken download goes on where it stopped', async ({ skip }) => {
    const [weights, ranges] = [realWeights(skip), []];
    await hub((response, { headers: { range } }) => {
      ranges.push(range);
      if (range)
        return createReadStream(weights, { start: parseInt(range.slice(6)) }).pipe(response.writeHead(206));
      return response.write(readFileSync(weights).subarray(0, 3e7), () => response.destroy());
    });
    await expect(run(api.setUpModel({}))).rejects.toThrow('could not be downloaded');
    expect(existsSync(dinov2Weights())).toBe(false);
    expect(await run(api.setUpModel({}))).toMatchObject({ installed: true });
    expect(ranges).toEqual([undefined, expect.stringMatching(/^bytes=\d{7,8}-$/)]);
  });

  test('it is asked for through the proxy that the environment names', async () => {
    const asked = [];
    const proxy = createServer().listen(0, '127.0.0.1');
    proxy.on('connect', ({ url }, socket) => asked.push(url) && socket.end('HTTP/1.1 403 No\r\n\r\n'));
    await once(proxy, 'listening');
    onTestFinished(() => void proxy.close());
    const direct = await hub((response) => response.end());
    for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
    vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`);
    await expect(run(api.setUpModel({}))).rejects.toThrow('could not be downloaded');
    expect([asked, direct]).toEqual([[new URL(process.env.HF_ENDPOINT).host], []]);
  });

  test('a copy that is cancelled leaves nothing behind', async () => {
    const [from, cancelling] = [join(newFolder(), DINOV2.file), new AbortController()];
    writeFileSync(from, '');
    truncateSync(from, DINOV2.bytes);
    mkdirSync(dirname(dinov2Weights()), { recursive: true });
    watch(dirname(dinov2Weights()), { signal: cancelling.signal }, () => cancelling.abort());
    await expect(installDinov2(from, createWork(undefined, cancelling.signal))).rejects.toThrow('abort');
    expect(readdirSync(dirname(dinov2Weights()))).toEqual([]);
  });

  test('a folder without it is named', async () => {
    await expect(run(api.setUpModel({ from: newFolder() }))).rejects.toThrow('has no model.safetensors');
    await expect(run(api.setUpModel({ from: join(newFolder(), 'usb') }))).rejects.toThrow(/usb/);
    expect(existsSync(dinov2Weights())).toBe(false);
  });

  test('copied from a folder, it gives the features that transformers does', async ({ skip }) => {
    await run(api.setUpModel({ from: dirname(realWeights(skip)) }));
    const extractor = publishedDinov2(newFolder());
    const { pixels } = await decode(readFileSync(join(FIXTURES, 'images', 'reference.png')));
    const { data } = await extractor.extract([await extractor.prepare(pixels)]);
    const theirs = JSON.parse(readFileSync(join(FIXTURES, 'reference-dinov2.json'), 'utf8'));
    expect(dot(data, theirs) / Math.sqrt(dot(data, data) * dot(theirs, theirs))).toBeGreaterThan(0.999);
  });
});

describe("DINOv2's qualities", () => {
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

  test('each sees the edges, and gives an image the same features in any company', async ({ skip }) => {
    await run(api.setUpModel({ from: dirname(realWeights(skip)) }));
    const { pixels } = await decode(readFileSync(join(FIXTURES, 'images', 'reference.png')));
    const edged = {
      ...pixels,
      data: new Uint8Array(pixels.data).fill(
        0,
        0,
        Math.floor(0.05 * pixels.height) * pixels.width * pixels.channels,
      ),
    };
    const rows = {};
    for (const quality of QUALITIES) {
      const extractor = extractorFor(chooseDinov2(quality), () => {});
      const [plain, other] = await Promise.all([pixels, edged].map(extractor.prepare));
      const together = await extractor.extract([other, plain]);
      const { data } = await extractor.extract([plain]);
      expect(rowOf(together, 1)).toEqual(data);
      rows[quality] = data.subarray(0, -extractor.middleColumns);
      expect(cosine(rows[quality], rowOf(together, 0).subarray(0, rows[quality].length))).toBeLessThan(0.99);
    }
    const whole = await extractorFor(chooseDinov2('best')).prepare(pixels);
    const { data: exact } = await publishedDinov2(newFolder()).extract([whole]);
    // The fixture is a drawing, on which int8 strays further than on photographs. Unrelated pictures are near 0.
    expect(cosine(rows.best, exact)).toBeGreaterThan(0.9);
    for (const merged of [rows.balanced, rows.fast]) expect(cosine(merged, exact)).toBeGreaterThan(0.75);
  });

  test('a project keeps the features that it has, until it asks for a quality', async ({ skip }) => {
    await run(api.setUpModel({ from: dirname(realWeights(skip)) }));
    const [project, pool, moved] = ['p', 'pool', 'moved'].map((name) => join(newFolder(), name));
    const red = await sharp({ create: { width: 32, height: 32, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    for (const folder of [pool, moved]) write(join(folder, 'small.png'), red);
    const recorded = () => Project.with(`${project}.labelpick`, ({ db }) => extractorOf(db));
    await run(api.add({ project, pool }));
    expect(await recorded()).toEqual(chooseDinov2('balanced'));

    expect(await run(api.add({ project, quality: 'fast' }))).toMatchObject({
      features: 'DINOv2-small, fast',
      featureAdvice: null,
    });
    await run(api.add({ project, pool: moved }));
    await run(api.add({ project, pool, features: 'dinov2-small' }));
    expect(await recorded()).toEqual(chooseDinov2('fast'));
    await expect(run(api.add({ project, features: 'builtin', quality: 'best' }))).rejects.toThrow(
      'Leave out --quality',
    );

    const ofRelease2 = { ...chooseDinov2('fast'), middleLayers: undefined };
    await Project.with(`${project}.labelpick`, ({ db }) => switchExtractor(db, ofRelease2));
    const kept = await run(api.add({ project, features: 'dinov2-small', quality: 'fast' }));
    expect(kept.featureAdvice).toMatch(/about 1 minute.*--renew-features/);
    expect(await recorded()).toEqual(ofRelease2);
    expect(await run(api.add({ project, renewFeatures: true }))).toMatchObject({ featureAdvice: null });
    expect(await recorded()).toEqual(chooseDinov2('fast'));

    await expect(run(api.add({ project, features: 'dinov2-base' }))).rejects.toThrow(
      'labelpick setup model dinov2-base --from',
    );
    expect(await recorded()).toEqual(chooseDinov2('fast'));
  });

  test('colour photographs get it however small they are, and small grey images their pixels', () => {
    const small = (data) => [{ width: 1, height: 1, channels: 3, data: Uint8Array.from(data) }];
    expect(chooseDefault(small([9, 80, 200]))).toEqual(chooseDinov2());
    expect(chooseDefault(small([9, 9, 9]))).toMatchObject({ kind: 'pixels', channels: 1 });
  });

  test('a GPU gets several batches at once, as large as its memory allows, and the CPU work for every core', async () => {
    expect([2e9, 80e9].map((bytes) => paceFor('cuda', bytes))).toMatchObject([
      { batchSize: 20, inFlight: 3 },
      { batchSize: 128, inFlight: 3 },
    ]);
    expect(paceFor('cpu', undefined, 32)).toMatchObject({ inFlight: 8, threads: 4 });

    // None is answered until three are in flight, and then the last first.
    const waiting = [];
    const extractor = {
      pace: async () => ({ batchSize: 2, inFlight: 3 }),
      extract: (images) =>
        new Promise((resolve) => {
          if (waiting.unshift(() => resolve(fromRows(images.map(({ data }) => data)))) === 3)
            for (const answer of waiting) answer();
        }),
    };
    const rows = [];
    for await (const { features } of extractStream(
      [0, 1, 2, 3, 4, 5],
      async (n) => ({ prepared: { data: [n] } }),
      extractor,
    ))
      rows.push(...features.data);
    expect(rows).toEqual([0, 1, 2, 3, 4, 5]);
  });
});

describe("a user's own model", () => {
  /** It returns its input, so its features are an image's mean colour. */
  function writeModel(shape, folder = newFolder()) {
    const graph = new GraphBuilder();
    return write(
      join(folder, 'own.onnx'),
      graph.encode([{ name: 'y', shape, value: graph.input({ name: 'x', shape }) }]),
    );
  }

  async function featuresOfColours(file, notify = () => {}) {
    const extractor = extractorFor(
      { kind: 'onnx', file, fingerprint: '', ...(await inspectModel(file, notify)) },
      notify,
    );
    const colours = [
      [255, 0, 51],
      [0, 255, 102],
      [0, 0, 0],
    ];
    const images = colours.map((colour) =>
      extractor.prepare({ width: 1, height: 1, channels: 3, data: Uint8Array.from(colour) }),
    );
    const features = await extractor.extract(await Promise.all(images));
    return colours.map((_, row) => [...rowOf(features, row)].map((value) => Number(value.toFixed(2))));
  }

  test.each([
    ['channels first', ['batch', 3, 8, 8]],
    ['channels last', ['batch', 8, 8, 3]],
    ['a fixed batch and open sides', [2, 3, 'height', 'width']],
  ])('with %s, it is fed as its preprocessor says', async (_, shape) => {
    const folder = newFolder();
    write(
      join(folder, 'preprocessor_config.json'),
      JSON.stringify({ image_mean: [0.5], image_std: [0.5], size: { height: 6, width: 6 } }),
    );
    expect(await featuresOfColours(writeModel(shape, folder))).toEqual([
      [1, -1, -0.6],
      [-1, 1, -0.2],
      [-1, -1, -1],
    ]);
  });

  test('a provider that fails gives way to the CPU, with a message', async () => {
    const file = writeModel(['batch', 3, 8, 8]);
    const expected = await featuresOfColours(file);
    vi.stubEnv('LABELPICK_PROVIDER', 'qnn');
    const notify = vi.fn();
    expect(await featuresOfColours(file, notify)).toEqual(expected);
    expect(notify).toHaveBeenCalledWith(expect.stringContaining('failed on qnn, and goes on with cpu'));
  });

  test('it serves a project, and a file that is no image model changes nothing', async () => {
    const { project, pool, labels } = await writeDataset(newFolder(), { pool: 12, labeled: 30 });
    const status = await run(api.add({ project, pool, labels, features: writeModel(['batch', 3, 8, 8]) }));
    expect(status).toMatchObject({ pool: 12, features: 'the model own.onnx' });
    // The model's processes have ended with the routine, and its worker waits for the next.
    const { pid } = engine.workers.waiting.process;
    if (process.platform === 'linux')
      expect(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')).toBe('');
    await expect(run(api.add({ project, features: writeModel(['batch', 5]) }))).rejects.toThrow(
      'batch of float32 images',
    );
    await expect(
      run(api.add({ project, features: write(join(newFolder(), 'x.onnx'), 'text') })),
    ).rejects.toThrow('cannot be run');
    expect(await api.status({ project })).toEqual({ ...status, reviews: undefined });
    expect(await run(api.select({ project, budget: 3 }))).toMatchObject({ budget: 3, horizon: 12 });
  });
});
