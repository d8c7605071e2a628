import { join } from 'node:path';
import { expect } from '@playwright/test';
import { lendWeights } from '../support/dinov2';
import { filesIn } from '../support/files';
import { lendSam } from '../support/lent-models';
import { SCENE, thingsIn, writeScenes } from '../support/scenes';
import { addLabels, expectAccessible, test } from '../support/window-test';

const LABELED = 5;

/** How a person labels the one image that is left, and how many objects that gives. `drag` goes across a box of its pixels. */
const TASKS = {
  boxes: {
    metric: 'AP50',
    canvas: 'Boxes',
    async draw({ page }, things) {
      await page.getByRole('button', { name: /Start from the model/ }).click();
      const boxes = page.getByRole('button', { name: /^Box \d/ });
      for (const { name } of things)
        await expect(
          page.getByRole('button', { name: new RegExp(`^Box \\d.*${name}`) }).first(),
        ).toBeVisible();
      return boxes.count();
    },
  },
  masks: {
    metric: 'mIoU',
    canvas: 'Masks',
    async draw({ page, drag }, [disc, square]) {
      const masks = page.getByLabel('The mask to change').getByRole('option');
      await page.keyboard.press('1');
      await drag(disc.bbox);
      await expect(masks).toHaveText(['A new mask', 'Mask 1: disc']);
      for (const key of ['2', 'd']) await page.keyboard.press(key);
      await drag(square.bbox);
      await expect(masks).toHaveCount(3);
      await page.keyboard.press('Control+z');
      await expect(masks).toHaveCount(2);
      await page.keyboard.press('c');
      await drag(square.bbox);
      await expect(masks).toHaveText(['A new mask', 'Mask 1: disc', 'Mask 2: square']);
      return 2;
    },
  },
};

test.use({ ownHost: { LABELPICK_FEATURES: '' } });

for (const [task, { metric, canvas, draw }] of Object.entries(TASKS))
  test(
    `${task}, from a folder to an exported model`,
    { tag: task === 'boxes' ? '@browser' : [] },
    async ({ host, home }) => {
      const [{ page, choose }, skip] = [host, (why) => test.skip(true, why)];
      lendWeights(skip, home);
      lendSam(home, skip);
      const { project, pool, labels } = await writeScenes(home, task, {
        scenes: LABELED + 1,
        labeled: LABELED,
      });
      await choose('New project', project);
      await page.getByLabel('What a label is').selectOption(task);
      await expect(page.getByLabel('What a label is')).toHaveValue(task);
      await choose('Choose the pool folder', pool);
      await addLabels(host, 'Add a table', labels);

      await page.getByRole('button', { name: 'Label some here' }).click();
      const picture = page.getByRole('group', { name: canvas, exact: true });
      async function drag([x, y, width, height]) {
        const frame = await picture.boundingBox();
        const zoom = frame.width / SCENE.width;
        await page.mouse.move(frame.x + zoom * x, frame.y + zoom * y);
        await page.mouse.down();
        await page.mouse.move(frame.x + zoom * (x + width), frame.y + zoom * (y + height), { steps: 2 });
        await page.mouse.up();
      }
      await expect(picture).toBeVisible();
      const drawn = await draw({ page, drag }, thingsIn(LABELED));
      await expectAccessible(page);
      await page.getByRole('button', { name: /^Done, with/ }).click();
      await expect(page.getByText(`6 labeled, with ${2 * LABELED + drawn} ${task}`)).toBeVisible();

      await page.getByRole('button', { name: 'Close the viewer' }).click();
      await page.getByRole('banner').getByText('Results').click();
      await expect(page.getByRole('region', { name: `${metric} now` })).toContainText(/Labels trained on6/);
      await expect(page.getByRole('region', { name: 'Where the model does worst' })).toContainText('5.png');
      await expectAccessible(page);
      await choose('Export the model', join(home, 'model'));
      await expect(page.getByText('The model was exported to')).toBeVisible();
      expect(filesIn(join(home, 'model'))).toContain('model.onnx');
    },
  );
