import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { objectSlope } from '../../src/main/analysis/results/object-scores';
import { finish } from '../../src/main/api/contract';
import { runsOf } from '../../src/main/domain/labels/run-lengths';
import { chooseGrid } from '../../src/main/learning/patches/choose-grid';
import { lendWeights } from '../support/dinov2';
import { startEngine } from '../support/engine';
import { newFolder, write } from '../support/files';
import { lendSam } from '../support/lent-models';
import { bitmapOfRuns } from '../support/mask-pictures';
import { cocoOf, overlapOf, SCENE, thingsIn, THINGS, writeScenes } from '../support/scenes';

const { api, run, labelpick } = startEngine();
const pixelsOf = (mask) => bitmapOfRuns(mask.size, runsOf(mask)).pixels;

/** How the exported model's outputs must meet an image's sure predictions. */
const EXPECT_SAME = {
  boxes({ boxes, labels }, objects) {
    for (const { name, bbox } of objects) {
      const [x, y, right, bottom] = boxes.data.slice(4 * labels.data.indexOf(name));
      for (const [side, pixels] of [x, y, right - x, bottom - y].entries())
        expect(Math.abs(pixels - bbox[side])).toBeLessThan(2);
    }
  },
  masks({ mask }, objects, classes) {
    for (const { name, segmentation } of objects) {
      const own = Array.from(mask.data, (value) => classes[value] === name);
      expect(overlapOf(own, pixelsOf(segmentation))).toBeGreaterThan(0.95);
    }
  },
};

test.for([
  ['boxes', 'AP50'],
  ['masks', 'mIoU'],
])(
  'ten labels of %s give a model that is scored and exported, pre-labels, and finds what a label lacks',
  async ([task, metric], { skip }) => {
    lendWeights(skip);
    const folder = newFolder();
    const { project, pool, labels } = await writeScenes(folder, task, { scenes: 17, labeled: 10 });
    await run(api.add({ project, pool, task, labels, features: 'dinov2' }));
    const { picks } = await run(api.select({ project, strategy: 'random', budget: 4, testSample: 4 }));
    const tested = picks.slice(0, 4).map(({ path }) => parseInt(path));
    await run(
      api.add({ project, labels: write(join(folder, 'test.json'), JSON.stringify(cocoOf(tested, task))) }),
    );

    const stopping = new AbortController();
    const stopped = finish(labelpick.api.evaluate({ project }, { signal: stopping.signal }), ({ stage }) => {
      if (stage.startsWith('Training on')) stopping.abort();
    });
    await expect(stopped).rejects.toThrow();
    expect(stopping.signal.aborted).toBe(true);

    const evaluation = await run(api.evaluate({ project }));
    expect(evaluation).toMatchObject({ metric, basis: 'test', labels: 10, scored: 4 });
    expect(evaluation.score).toBeGreaterThan(0.8);
    expect(evaluation.worst).toHaveLength(4);

    for (const format of ['predictions', 'model'])
      await run(api.export({ project, format, out: join(folder, format) }));
    const { images, annotations, categories } = JSON.parse(
      readFileSync(join(folder, 'predictions/predictions.json')),
    );
    const session = await InferenceSession.create(join(folder, 'model/model.onnx'));
    onTestFinished(() => session.release());
    const unseen = range(10, 17).filter((scene) => !tested.includes(scene));
    for (const scene of unseen) {
      const { id } = images.find(({ file_name }) => file_name === `${scene}.png`);
      const objects = annotations
        .filter(({ image_id, score }) => image_id === id && score > 0.5)
        .map((one) => ({
          ...one,
          name: categories.find((category) => category.id === one.category_id).name,
        }));
      expect(objects.map(({ name }) => name).sort()).toEqual(THINGS);
      const pixels = await sharp(join(pool, `${scene}.png`))
        .raw()
        .toBuffer();
      const outputs = await session.run({
        image: new Tensor('uint8', pixels, [SCENE.height, SCENE.width, 3]),
      });
      EXPECT_SAME[task](outputs, objects, ['background', ...THINGS]);
    }

    await run(api.select({ project, budget: 3 }));
    await run(api.export({ project, format: 'cvat', out: join(folder, 'order'), prelabels: true }));
    const element = { boxes: 'box', masks: 'mask' }[task];
    expect(readFileSync(join(folder, 'order/prelabels.xml'), 'utf8')).toContain(`<${element} label="disc"`);

    const [{ id }] = await api.findImages({ project, names: [`${tested[0]}.png`] });
    const [{ label }] = await api.annotations({ project, ids: [id] });
    const lacking = { ...label, objects: label.objects.slice(1) };
    await run(api.saveAnswers({ project, answers: [{ id, label: lacking }] }));
    await run(api.checkObjects({ project }));
    await run(api.makeSurvey({ project }));
    const scores = new Float32Array(
      await (await api.scores({ project, finding: 'missingObjects' })).arrayBuffer(),
    );
    expect(range(scores.length).filter((other) => scores[other] >= 0.5)).toEqual([id]);
  },
);

test('small objects get more patches, in tiles, but a small image does not', () => {
  const gridFor = (width, height, need) => chooseGrid([{ width, height, needs: [need] }]);
  expect(gridFor(4000, 4000, 10)).toEqual({ columns: 24, rows: 24, across: 1, down: 1 });
  expect(gridFor(4000, 4000, 60)).toEqual({ columns: 64, rows: 64, across: 2, down: 2 });
  expect(gridFor(300, 300, 60)).toEqual(gridFor(4000, 4000, 10));
});

test('SAM gives a mask of a click, and turns boxes into a model’s masks, which can be undone', async ({
  skip,
}) => {
  const { project, pool, labels } = await writeScenes(newFolder(), 'boxes', { scenes: 2, labeled: 1 });
  await run(api.add({ project, pool, labels }));
  await expect(run(api.outlineBoxes({ project }))).rejects.toThrow('needs SAM');
  lendSam(process.env.LABELPICK_HOME, skip);
  const [[{ id }], things] = [await api.findImages({ project, names: ['0.png'] }), thingsIn(0)];
  const annotation = async () => (await api.annotations({ project, ids: [id] }))[0];
  const boxes = await annotation();

  const [x, y, side] = things[0].bbox;
  const clicks = [{ at: [(x + side / 2) / SCENE.width, (y + side / 2) / SCENE.height], isInside: true }];
  const mask = await run(api.proposeMask({ project, id, prompt: { clicks } }));
  expect(overlapOf(pixelsOf(mask), things[0].bitmap.pixels)).toBeGreaterThan(0.9);

  await run(api.outlineBoxes({ project }));
  expect(await api.status({ project })).toMatchObject({ task: 'masks', labeled: 0, modelLabeled: 1 });
  const { objects } = (await annotation()).predicted;
  for (const { name, bitmap } of things)
    expect(
      overlapOf(pixelsOf(objects.find((one) => one.class === name).mask), bitmap.pixels),
    ).toBeGreaterThan(0.9);

  await run(api.undo({ project }));
  expect(await api.status({ project })).toMatchObject({ task: 'boxes', labeled: 1, modelLabeled: 0 });
  expect(await annotation()).toEqual(boxes);
});

test('a score near zero that has doubled is forecast to go on, and one that has levelled off is not', () => {
  const afterOrder = (half, now) =>
    1 - (1 - now) * 2.5 ** objectSlope([{ share: 0.5, score: half, whole: now }], now);
  expect(afterOrder(0.05, 0.1)).toBeGreaterThan(0.18);
  expect(afterOrder(0.62, 0.62)).toBeCloseTo(0.63, 1);
  for (const score of [0, 1]) expect(afterOrder(score, score)).toBeCloseTo(score, 1);
});
