// Masks of whole scenes on 12-megapixel images: the size of the project, and its grid beside one of classes.
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import sharp from 'sharp';
import { finish, placeToHash, type Mask, type MaskSize } from '../../src/main/api/contract';
import { integerBelow, seeded, type Random } from '../../src/main/compute/random';
import { edgesOn, type Shape } from '../../src/main/domain/labels/coverings';
import { maskOf, sortedEdges } from '../../src/main/domain/labels/run-lengths';
import { serving } from '../../test/support/cli';
import { write } from '../../test/support/files';
import { withPage } from '../labeling/window';
import { report, timed } from '../speed/report';
import { timeFrames } from '../speed/window';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { loadSet } from './sets';

const IMAGES = Number(process.env.IMAGES ?? 5000);
const SIZE: MaskSize = [3000, 4000];
/** So many photographs stand in for all, each with other bytes after its end. */
const PHOTOGRAPHS = 20;

/** An enlarged mask has straight steps, which would take less room than a drawn border. */
function roughened(shape: Shape, random: Random): Mask {
  const isOnFrame = (edge: number): boolean => edge % SIZE[0] === 0;
  const edges = edgesOn(SIZE, shape).map((edge) =>
    isOnFrame(edge) ? edge : edge + integerBelow(3, random) - 1,
  );
  return maskOf(sortedEdges(edges), SIZE);
}

export async function measureScale(): Promise<void> {
  const [{ rest }, folder, random] = [await loadSet('CamVid'), scratchFolder(), seeded(0)];
  const [pool, [height, width]] = [join(folder, 'pool'), SIZE];
  const photographs = await Promise.all(
    rest
      .slice(0, PHOTOGRAPHS)
      .map(({ file }) => sharp(file).resize(width, height).jpeg({ quality: 40 }).toBuffer()),
  );
  const classes = [...new Set(rest.flatMap(({ label }) => label.objects.map((object) => object.class)))];
  const images = range(IMAGES).map((id) => ({ id, file_name: `${id}.jpg`, width, height }));
  const start = JSON.stringify({ images, categories: classes.map((name, id) => ({ id, name })) });
  const masks = write(join(folder, 'masks.json'), `${start.slice(0, -1)},"annotations":[`);
  for (const { id, file_name } of images) {
    write(join(pool, file_name), Buffer.concat([photographs[id % PHOTOGRAPHS], Buffer.from(file_name)]));
    const annotations = rest[id % rest.length].label.objects.map((object) =>
      JSON.stringify({
        image_id: id,
        category_id: classes.indexOf(object.class),
        segmentation: roughened(object, random),
      }),
    );
    appendFileSync(masks, `${annotations.join()}${id < IMAGES - 1 ? ',' : ']}'}`);
  }
  const table = [
    'path,label',
    ...images.map(({ id, file_name }) => `${file_name},${classes[id % classes.length]}`),
  ];

  for (const [task, labels] of [
    ['masks', masks],
    ['classes', write(join(folder, 'classes.csv'), table.join('\n'))],
  ]) {
    const project = join(folder, `${task}.labelpick`);
    await withEngine(async (api) => {
      await finish(api.add({ project, pool, task, features: 'builtin' }));
      const [seconds, { labeled }] = await timed(() => finish(api.add({ project, labels })));
      report(`Adding ${labeled} labels of ${task}`, seconds, `from ${megabytes(labels)}`);
      await finish(api.makeSurvey({ project }));
    });
    console.log(`project.db has ${megabytes(join(project, 'project.db'))}`);
    await timeGrid(project, task);
  }
}

const megabytes = (file: string): string => `${(statSync(file).size / 1e6).toFixed(0)} MB`;

async function timeGrid(project: string, task: string): Promise<void> {
  const server = await serving(['serve'], { LABELPICK_HOME: scratchFolder() });
  try {
    await withPage(async (page) => {
      const [opening] = await timed(async () => {
        await page.goto(server.address + placeToHash({ project, step: 'pool' }));
        await page.getByRole('button', { name: 'Filter', exact: true }).click();
        await page.getByLabel('Show', { exact: true }).selectOption('labeled');
        await page.keyboard.press('Escape');
        await page
          .getByRole('listbox')
          .locator(task === 'masks' ? '[data-class]' : 'img')
          .first()
          .waitFor();
      });
      report(`Opening its grid`, opening);
      await page.getByRole('group', { name: 'Survey' }).waitFor({ state: 'hidden' });
      const scroll = `document.querySelector('[role=listbox]').scrollTop += 30`;
      await timeFrames(page, `Scrolling the grid of ${task}, 30 pixels a frame`, scroll);
    });
  } finally {
    await server.stop();
  }
}
