import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { GraphBuilder } from '../../src/main/compute/graph-builder';
import { rowOf } from '../../src/main/compute/matrix';
import { dinov2Weights } from '../../src/main/features/dinov2/install';
import { toSharp } from '../../src/main/images/pixels';
import { realWeights } from '../support/dinov2';
import { startEngine } from '../support/engine';
import { fashion, newFolder, readCsv, write } from '../support/files';
import { rowsProject } from '../support/rows-project';

const engine = startEngine();
const { api, run } = engine;

async function expectSame(folder, rows, inputOf, tolerance) {
  const session = await InferenceSession.create(join(folder, 'model.onnx'));
  onTestFinished(() => session.release());
  for (const { path, predicted, confidence } of rows) {
    const result = await session.run(await inputOf(path));
    expect(result.label.data).toEqual([predicted]);
    expect(Math.abs(result.confidence.data[0] - confidence)).toBeLessThan(tolerance);
  }
}

// From the larger pool the model learns too.
test.each([20, 200])('on %i imported features, the model gives the predictions', async (pool) => {
  const { exported, predictions, features } = await rowsProject(engine, { pool });
  const inputOf = (path) => ({
    features: new Tensor('float32', rowOf(features, parseInt(path)), [1, features.columns]),
  });
  await expectSame(await exported('model'), await predictions(), inputOf, 0.001);
});

/** One layer of a network, as a user might bring it. */
function ownModel(folder) {
  const graph = new GraphBuilder();
  const image = graph.input({ name: 'image', shape: ['batch', 3, 16, 16] });
  const value = graph.reshape(graph.op('Tanh', [image]), [-1, 768]);
  const model = Buffer.from(graph.encode([{ name: 'features', shape: ['batch', 768], value }]));
  // Another maker's model has other names inside.
  return write(
    join(folder, 'own.onnx'),
    Buffer.from(model.toString('latin1').replaceAll('labelpick/', 'ownlayers/'), 'latin1'),
  );
}

const SIZES = [
  [40, 52],
  [300, 200],
  [700, 900],
];

test.for([
  ['grey pixels', [[28, 28]], () => 'builtin'],
  ['colour, edges and texture', SIZES, () => 'builtin'],
  ['own.onnx', SIZES, ownModel],
  ['DINOv2-small', SIZES, () => 'dinov2-small'],
])(
  'with %s, the model gives the predictions from the original files',
  async ([name, sizes, featuresIn], { skip }) => {
    if (name === 'DINOv2-small') {
      await run(api.setUpModel({ from: dirname(realWeights(skip)) }));
      onTestFinished(() => rmSync(dirname(dinov2Weights()), { recursive: true }));
    }
    const folder = newFolder();
    const [project, pool] = ['p', 'pool'].map((part) => join(folder, part));
    const images = (await fashion()).filter(({ label }) => label < 2).slice(0, 15);
    for (const [place, { pixels }] of images.entries()) {
      const picture = toSharp(pixels).resize(...sizes[place % sizes.length], { fit: 'fill' });
      write(
        join(pool, `${place}.png`),
        await (sizes === SIZES ? picture.tint('#c84') : picture).png({ compressionLevel: 1 }).toBuffer(),
      );
    }
    const labels = write(
      join(folder, 'labels.csv'),
      ['path,label', ...range(12).map((place) => `${place}.png,${images[place].name}`)].join('\n'),
    );
    expect((await run(api.add({ project, pool, labels, features: featuresIn(folder) }))).features).toContain(
      name,
    );
    for (const format of ['predictions', 'model'])
      await run(api.export({ project, format, out: join(folder, format) }));

    async function inputOf(path) {
      const { data, info } = await sharp(readFileSync(join(pool, path)))
        .toColourspace('srgb')
        .raw()
        .toBuffer({ resolveWithObject: true });
      return { image: new Tensor('uint8', data, [info.height, info.width, 3]) };
    }
    await expectSame(
      join(folder, 'model'),
      readCsv(join(folder, 'predictions/predictions.csv')),
      inputOf,
      0.02,
    );
  },
);
