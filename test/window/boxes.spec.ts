import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openProject } from 'labelpick';
import { filesIn, write, writeDataset } from '../support/files';
import { expectAccessible, test } from '../support/window-test';

async function startLabeling({ page, choose }, home, task, firstClass) {
  const { project, pool } = await writeDataset(home, { pool: 12, labeled: 0 });
  await choose('New project', project);
  await page.getByLabel('What a label is').selectOption(task);
  await expect(page.getByLabel('What a label is')).toHaveValue(task);
  await choose('Choose the pool folder', pool);
  await page.getByRole('button', { name: 'Label some here' }).click();
  const viewer = page.getByRole('dialog', { name: 'Viewer' });
  const isReady = (place) =>
    Promise.all([
      expect(viewer.getByRole('status').first()).toContainText(`${place} of 12`),
      expect(viewer.getByRole('group', { name: 'Image', exact: true }).locator('img')).toBeVisible(),
    ]);
  const typeClass = async (name) => {
    await page.keyboard.press('l');
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  };
  await isReady(1);
  await typeClass(firstClass);
  return { project, viewer, isReady, typeClass };
}

test('boxes are drawn, moved, resized and deleted, by mouse and by keyboard', async ({ host, home }) => {
  const { page, choose } = host;
  const { project, viewer, isReady, typeClass } = await startLabeling(host, home, 'boxes', 'fox');
  const canvas = viewer.getByRole('group', { name: 'Boxes' });
  const frame = await canvas.boundingBox();
  async function drag(...points) {
    for (const [step, [x, y]] of points.entries()) {
      await page.mouse.move(frame.x + x * frame.width, frame.y + y * frame.height, { steps: 2 });
      await (step === 0 ? page.mouse.down() : page.mouse.up());
    }
  }

  await test.step('by mouse', async () => {
    await drag([0.5, 0.5], [0.25, 0.25]);
    await drag([0.4, 0.4], [0.15, 0.65]);
    await drag([0.25, 0.75], [0.5, 1.02]);
    await drag([0.7, 0.1], [0.9, 0.3]);
    await expect(canvas.getByRole('button')).toHaveCount(2);
    await expectAccessible(page);
    await page.keyboard.press('Delete');
    await page.keyboard.press('Enter');
  });

  await test.step('by keyboard; leaving saves, and an empty image is a label too', async () => {
    await isReady(2);
    await page.keyboard.press('Enter');
    await isReady(3);
    await typeClass('owl');
    await page.keyboard.press('n');
    await expect(canvas.getByRole('button', { name: 'Box 1: owl' })).toBeFocused();
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Shift+ArrowDown');
    await page.keyboard.press('Escape');
    await expect(page.getByText('3 labeled, with 2 boxes')).toBeVisible();
  });

  await test.step('they show on thumbnails, and are exported', async () => {
    await page.getByRole('banner').getByText('Results').click();
    await page.getByRole('button', { name: 'fox' }).click();
    await expect(page.getByRole('option').locator('rect[data-class=fox]')).toHaveCount(1);
    await page.getByRole('button', { name: 'Back to the results' }).click();
    await choose('Export as COCO', join(home, 'coco'));
    await expect(page.getByText('3 images exported to')).toBeVisible();

    const { annotations } = JSON.parse(
      readFileSync(join(home, 'coco/annotations/instances_train.json'), 'utf8'),
    );
    const [fox, owl] = [1, 2].map((id) => annotations.find(({ category_id }) => category_id === id).bbox);
    expect(fox).toEqual([0, 14, 14, 14].map((pixels) => expect.closeTo(pixels, 0)));
    const step = (8 * 28) / frame.width;
    expect(owl).toEqual([11.2 - step, 11.2, 5.6, 5.6 + step].map((pixels) => expect.closeTo(pixels, 1)));
  });

  await test.step('a vendor’s images with no box are empty only once the owner says so', async () => {
    const [script, out] = [await openProject(project), join(home, 'order')];
    await script.select({ strategy: 'random', budget: 2 });
    await script.export({ format: 'folder', out });
    await script.close();
    const images = filesIn(join(out, 'images')).map((file_name, id) => ({ id, file_name }));
    const back = write(join(home, 'back.json'), JSON.stringify({ images, annotations: [], categories: [] }));
    await page.reload();
    await page.getByRole('banner').getByText('Labels back').click();
    await choose('Choose the results', back);
    await expect(page.getByRole('alert')).toContainText('2 images with no box');
    await page.getByRole('button', { name: 'Take them as empty' }).click();
    await expect(page.getByRole('region', { name: 'What the file holds' })).toContainText(
      'nothing in 2 images',
    );
  });
});

test('tags are toggled in the viewer and beside the grid', async ({ host, home }) => {
  const { page } = host;
  const { viewer, isReady, typeClass } = await startLabeling(host, home, 'tags', 'cat');
  await typeClass('day');
  await page.keyboard.press('Enter');
  await isReady(2);
  await expect(viewer.getByRole('button', { name: '2 day' })).toBeVisible();
  for (const key of ['1', '2', '1', 'Enter']) await page.keyboard.press(key);
  await isReady(3);
  await page.keyboard.press('Escape');

  const [first, second] = [0, 1].map((place) => page.getByRole('listbox').getByRole('option').nth(place));
  await expect(second).toHaveAccessibleDescription('Labeled, day');
  await first.click();
  await page.getByRole('group', { name: 'Tags' }).getByText('day').click();
  await expect(first).toHaveAccessibleDescription('Labeled, cat');
});
