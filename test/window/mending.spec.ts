import { join } from 'node:path';
import { expect } from '@playwright/test';
import { labelpick } from '../support/cli';
import { readCsv, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { expectAccessible, test } from '../support/window-test';

function partsOf(page) {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const dialog = (name) => page.getByRole('dialog', { name });
  return {
    button,
    dialog,
    region: (name) => page.getByRole('region', { name, exact: true }),
    changes: (within) => within.getByRole('group', { name: 'Changes' }).getByRole('listitem'),
    async type(label, text) {
      await page.getByLabel(label, { exact: true }).and(page.locator('input, textarea')).fill(text);
      await page.keyboard.press('Enter');
    },
  };
}

function table(file, header, rows) {
  return write(file, [header, ...rows].join('\n'));
}

/** Twelve images, of which a table labels the first four. */
async function makeProject(home) {
  const [project, pool] = [join(home, 'birds.labelpick'), join(home, 'pool')];
  for (let number = 0; number < 12; number++) write(join(pool, `${number}.png`), await numberedImage(number));
  const labels = table(join(home, 'first.csv'), 'path,label', [
    '0.png,fox',
    '1.png,fox',
    '2.png,owl',
    '3.png,<b>olw',
  ]);
  return { project, pool, inputs: ['--pool', pool, '--labels', labels] };
}

test('mending classes, sources and one label, each shown first and undone', async ({
  host: { page, choose },
  home,
}) => {
  const { project, inputs } = await makeProject(home);
  expect(labelpick(['add', project, ...inputs]).status).toBe(0);
  const { button, dialog, region, changes, type } = partsOf(page);
  const classes = dialog('Classes');
  await choose('Open a project', project);

  await test.step('a slip is merged, and Escape closes one dialog at a time', async () => {
    await button('Edit the classes').click();
    await type('New class', 'wren');
    await type('Description of owl', 'Flat face');
    await button('Rename or merge <b>olw').click();
    await type('New name for <b>olw', 'Owl');
    await expect(changes(dialog('Merge'))).toHaveText(['3.png<b>olw → owl']);
    await button('Cancel').press('Escape');
    await button('Preview').click();
    await button('Merge').click();
    await expect(classes.getByRole('rowheader')).toHaveText(['fox', 'owlAlso “<b>olw”', 'wren']);
    await expect(page.getByLabel('Description of owl')).toHaveValue('Flat face');
    await expectAccessible(page);
    await button('Undo', classes).click();
    await expect(classes.getByRole('rowheader')).toHaveCount(4);
    await button('Close', classes).click();
  });

  await test.step('a table that changes a label is saved only as it was shown', async () => {
    const unmatched = Array.from({ length: 250 }, (_, row) => `gone-${row}.png,fox`);
    const second = (label) => table(join(home, 'second.csv'), 'path,label', [`0.png,${label}`, ...unmatched]);
    await choose('Add a table', second('owl'));
    await expect(changes(dialog('Review'))).toHaveText(['0.pngfox → owl']);
    second('wren');
    await button('Accept').click();
    await expect(dialog('Review')).toContainText(/has changed since the preview.*0.pngfox → wren/);
    await button('Accept').click();
    await button('250 not used').click();
    await button('Next').click();
    await expect(dialog('250 not used').getByRole('row')).toHaveCount(51);
    await button('Close').click();
  });

  await test.step('a source is removed, and comes back', async () => {
    await button('Remove the labels of second.csv').click();
    await expect(changes(dialog('Remove'))).toHaveText(['0.pngwren → fox']);
    await button('Remove').click();
    await expect(button('250 not used')).toBeHidden();
    await button('Undo').click();
    await expect(button('250 not used')).toBeVisible();
  });

  await test.step('unknown columns and a wrong encoding are chosen, over a preview', async () => {
    const rows = 'Bild;Art;Ort\n8.png;Gr\x9fnfink;Wald\n9.png;Gr\x9fnfink;Feld\nnirgends.png;Amsel;Wald';
    await choose('Add a table', write(join(home, 'mac.csv'), Buffer.from(rows, 'latin1')));
    await expect(button('Read it so')).toBeDisabled();
    await page.getByLabel('Column of labels').selectOption('Art');
    await button('Read it so').click();
    await expect(dialog('Review')).toContainText(/labels in column "Art".*encoding was guessed.*1 left out/);
    await button('Read it otherwise').click();
    await page.getByLabel('Encoding').selectOption('macintosh');
    await expect(page.getByRole('group', { name: 'The first rows' })).toContainText('Grünfink');
    await page.getByLabel('Column of labels').selectOption('Art');
    await expectAccessible(page);
    await button('Read it so').click();
    await expect(dialog('Review').getByRole('listitem')).toHaveText(['Grünfink2']);
    await button('Discard').click();
  });

  await test.step('an image tells its history, and its label is taken off', async () => {
    await button('Filter').click();
    await page.getByLabel('Show', { exact: true }).selectOption('labeled');
    await page.keyboard.press('Escape');
    await expect(region('Details').getByRole('listitem')).toHaveText([/wren.*second.csv/, /fox.*first.csv/]);
    await button('Take the label off').click();
    await expect(changes(dialog('Take the label off'))).toHaveText(['0.pngwren → no label']);
    await expectAccessible(page);
    expect(labelpick(['classes', project, '--rename', 'wren', '--to', 'tit']).status).toBe(0);
    await button('Take the label off', dialog('Take the label off')).click();
    await expect(dialog('Take the label off')).toContainText(/nothing was saved.*0.pngtit → no label/);
    await button('Take the label off', dialog('Take the label off')).click();
    await expect(page.getByText('9 images to choose from · 3 labeled')).toBeVisible();
  });
});

test('a second file is a correction or a second opinion, as the user says', async ({
  host: { page, choose },
  home,
}) => {
  const { project, inputs } = await makeProject(home);
  const order = join(home, 'order');
  expect(labelpick(['select', project, ...inputs, '--budget', '2', '--strategy', 'random']).status).toBe(0);
  expect(labelpick(['export', project, '--format', 'folder', '--out', order]).status).toBe(0);
  const keys = readCsv(join(order, 'batch.csv')).map(({ key }) => key);
  const sheet = (name, ...labels) =>
    table(
      join(home, name),
      'key,label',
      labels.map((label, place) => `${keys[place]},${label}`),
    );
  const { button, dialog, region, changes, type } = partsOf(page);
  const preview = region('What the file holds');
  await choose('Open a project', project);
  await page.getByText('Labels back').click();

  await test.step('a typo is mapped, and a file that changed is shown again', async () => {
    await choose('Choose the results', sheet('first answers.csv', 'fxo', 'fox'));
    await expect(preview).toContainText('1 more will be labeled');
    await page.getByLabel('“fxo”').selectOption('fox');
    await expect(button('Accept')).toBeEnabled();
    sheet('first answers.csv', 'fxo', 'owl');
    await button('Accept').click();
    await expect(preview).toContainText('nothing was saved');
    await button('Accept').click();
    await expect(region('Accepted')).toContainText('2 more are labeled');
  });

  await test.step('other answers need a word on whose they are', async () => {
    await choose('Choose the results', sheet('more answers.csv', 'owl', 'owl'));
    await expect(changes(preview)).toHaveText([/fox → owl/]);
    await expect(button('Accept')).toBeDisabled();
    await page.getByRole('radio', { name: 'A second opinion' }).check();
    await expectAccessible(page);
    await type('Annotator', 'Ann');
    await expect(preview).toContainText('Conflicting1');
    await button('Accept').click();
    await expect(region('For you to settle')).toContainText('A tie');
  });

  await test.step('a delivery is taken back, and taken again', async () => {
    await button('Undo more answers.csv, by Ann').click();
    await button('Undo the delivery').click();
    await expect(region('For you to settle')).toBeHidden();
    await expect(page.getByRole('group', { name: 'Last change' })).toBeHidden();
    await page.getByText('Pool', { exact: true }).click();
    await choose('Add a table', join(home, 'more answers.csv'));
    await expect(dialog('Review')).toContainText('you have to say whose');
    await expect(button('Accept')).toBeHidden();
    await button('Choose in Labels back').click();
    await type('Annotator', 'Ann');
    await button('Accept').click();
    await expect(region('Deliveries')).toContainText('by Ann');
  });

  await test.step('an earlier annotator is offered, and what they are unsure of is held back', async () => {
    await choose('Choose the results', sheet('last answers.csv', 'owl', '?'));
    await button('Ann').click();
    await expect(preview).toContainText('This corrects their earlier answers');
    await button('Accept').click();
    await expect(region('Accepted')).toBeVisible();
    await expectAccessible(page);
    await region('Held back').getByLabel('“?”').selectOption({ label: 'A skip: they could not tell' });
    await button('Take it so').click();
    await expect(region('Held back')).toBeHidden();
  });

  await test.step('a vote is withdrawn in the viewer', async () => {
    await page.getByText('Pool', { exact: true }).click();
    await button('Filter').click();
    await page.getByLabel('Show', { exact: true }).selectOption('all');
    await page.keyboard.press('Escape');
    const [{ path }] = JSON.parse(labelpick(['ledger', project, '--json']).stdout).conflicts;
    await page.getByRole('option', { name: path, exact: true }).dblclick();
    await button('Withdraw the vote of Ann').click();
    await button('Withdraw').click();
    await expect(dialog('Viewer').getByRole('listitem').first()).toContainText('Ann: the vote was withdrawn');
    await expect(dialog('Viewer').locator('[data-autofocus]')).toBeFocused();
  });
});
