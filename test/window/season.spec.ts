import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { max, rollup } from 'd3-array';
import { openProject } from 'labelpick';
import { needFfmpeg } from '../support/clips';
import { readCsv, write } from '../support/files';
import { SECRETS, SITES, trapOf, writeSeason } from '../support/season';
import { addLabels, expectAccessible, namesIn, test } from '../support/window-test';

const NORTHERN = Object.keys(SITES)
  .filter((place) => SITES[place] === 'Nördlich')
  .map(trapOf);

/** The same in every package's page, and among its words are "midnightblue" and the like. */
const PAGE_PROGRAM = /<script>.*?<\/script>/s;

/** Answers a package, which must tell nothing of where or when its images were taken. */
function vendorsSheet(order) {
  for (const entry of readdirSync(order, { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  ))
    for (const encoding of ['utf8', 'latin1'])
      expect(
        entry.name + readFileSync(join(entry.parentPath, entry.name), encoding).replace(PAGE_PROGRAM, ''),
      ).not.toMatch(SECRETS);
  return write(
    `${order}.csv`,
    ['key,label', ...readCsv(join(order, 'batch.csv')).map(({ key }) => `${key},bag`)].join('\n'),
  );
}

test('two folders, a clip and a table go through a filter, a cap and held-out groups, to a vendor and back', async ({
  host: { page, choose },
  home,
}) => {
  needFfmpeg((reason) => test.skip(true, reason));
  const { project, disks, labels, table } = await writeSeason(home);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const region = (name) => page.getByRole('region', { name, exact: true });
  const type = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const frame = join(disks[1], 'cam 1/night.mp4#t=1.000');

  const scripted = await test.step('from the library', async () => {
    const season = await openProject(join(home, 'scripted'), { create: true });
    try {
      const stages = new Set();
      const added = await season.add(
        { addPool: disks, labels, metadata: [table] },
        { onProgress: ({ stage }) => stages.add(stage) },
      );
      expect([added.pool, stages.has('Reading videos')]).toEqual([87, true]);
      await season.decide([frame], 'keep');
      const { picks } = await season.select({
        budget: 17,
        where: ['Site=Nördlich'],
        cap: { Trap: 3 },
        testSample: 8,
        holdOutBy: 'Trap',
      });
      const [tested, trained] = ['test', 'train'].map((role) =>
        picks.filter((pick) => pick.role === role).map(({ path }) => trapOf(path)),
      );
      expect(new Set([...tested, ...trained])).toEqual(new Set(NORTHERN));
      expect([new Set(tested).size, new Set(trained).size]).toEqual([2, 3]);
      expect(max(rollup(trained, ({ length }) => length, String).values())).toBe(3);
      expect(picks[8].path).toBe(frame);
      const { folder } = await season.export({ format: 'folder', out: join(home, 'first') });
      expect(await season.receive({ file: vendorsSheet(folder) })).toMatchObject({ labeled: 17 });
      const evaluation = await season.evaluate();
      expect(evaluation).toMatchObject({ basis: 'test', scored: 8, groups: 2 });
      return { picks, evaluation };
    } finally {
      await season.close();
    }
  });

  await test.step('the window takes the same inputs, and filters by them', async () => {
    await choose('New project', project);
    await choose('Choose the pool folder', disks[0]);
    await choose('Add a folder', disks[1]);
    await expect(page.getByRole('group', { name: disks[1] })).toContainText('39 images');
    await addLabels({ page, choose }, 'Add class folders', labels);
    await choose('Add metadata', table);
    await expect(button('1 row not joined')).toBeVisible();
    await button('Filter').click();
    await expect(page.getByRole('group', { name: 'Site' })).toHaveText('Nördlich63south24');
    await page.getByRole('checkbox', { name: 'Nördlich' }).check();
    await type('Or type a condition, and press Enter', 'Clip=nigt.mp4');
    await expect(page.getByText('The nearest is "disk b/cam 1/night.mp4"')).toBeVisible();
    await expectAccessible(page);
    await type('Or type a condition, and press Enter', 'Clip=night.mp4');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('group', { name: 'Filters' })).toContainText('3 images');
  });

  await test.step('the viewer steps to the next frame, and back to where it was', async () => {
    await page.getByRole('listbox').getByRole('option').first().dblclick();
    await expect(button('The frame at 0:00.0')).toHaveAttribute('aria-current', 'true');
    await page.keyboard.press('.');
    await expect(button('The frame at 0:01.0')).toHaveAttribute('aria-current', 'true');
    await button('Keep').click();
    await expect(button('Keep')).toHaveAttribute('aria-pressed', 'true');
    await button('Close the viewer').click();
    await expect(button('Remove the filter Clip=night.mp4')).toBeVisible();
  });

  await test.step('it selects the same batch', async () => {
    await button('Select images').click();
    await type('Budget in images', '17');
    await type('Test sample', '8');
    await page.getByLabel('Hold out by').selectOption('Trap');
    await button('Set conditions').click();
    await page.getByRole('checkbox', { name: 'Nördlich' }).check();
    await button('Choose from 63 images').click();
    await page.getByLabel('Cap by').selectOption('Trap');
    await type('Most for each', '3');
    await button('Rank the pool').click();
    await expect(page.getByText('The test sample is from 2 groups by Trap')).toBeVisible();
    await expect
      .poll(() => namesIn(page.getByRole('listbox', { name: 'Ranked images' }), 8))
      .toEqual(scripted.picks.slice(0, 8).map(({ path }) => expect.stringContaining(path)));
    await page.getByRole('tab', { name: 'Attributes' }).click();
    await expect(region('Site').getByRole('row')).toHaveText([/Batch.*Pool/, 'Nördlich1763', 'south024']);
    await expect(page.getByRole('img', { name: 'Images by Taken' })).toBeVisible();
    await page.getByRole('tab', { name: 'Map' }).click();
    await page.getByLabel('Colour', { exact: true }).selectOption('By Site');
    await expect(page.getByRole('group', { name: 'Legend' })).toHaveText('Nördlich(63)south(24)');
  });

  await test.step('and gets the same results', async () => {
    await button('Send this batch').click();
    await choose('Export batch', join(home, 'second'));
    await button('Take labels back').click();
    await choose('Choose the results', vendorsSheet(join(home, 'second')));
    await button('Accept').click();
    await expect(region('Batch 1')).toContainText('Returned17');
    await page.getByText('Results', { exact: true }).click();
    await expect(region('Accuracy now')).toContainText(`${(100 * scripted.evaluation.balanced).toFixed(1)}%`);
    await expect(region('Accuracy now')).toContainText('2 held-out groups');
    await expect(region('By attribute').getByRole('rowheader')).toHaveText([/^Trap-/, /^Trap-/]);
  });
});
