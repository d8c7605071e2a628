import { readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { finish } from '../../src/main/api/contract';
import { SIGLIP_TOKENIZER } from '../../src/main/domain/machine/model';
import { loadTokenizer } from '../../src/main/features/siglip/tokenizer';
import { labelsIn, startEngine } from '../support/engine';
import { FIXTURES, newFolder } from '../support/files';
import { lendSiglip } from '../support/lent-models';
import { writeShapes } from '../support/siglip';

const { api, run, cli } = startEngine();

test('words in any script get the tokens that SentencePiece gives them', async ({ skip }) => {
  const tokenize = await loadTokenizer(join(lendSiglip(newFolder(), skip), SIGLIP_TOKENIZER.file));
  // By transformers' SiglipTokenizer, each after "a photo of ".
  const reference = JSON.parse(readFileSync(join(FIXTURES, 'reference-siglip-tokens.json'), 'utf8'));
  const untilEnd = ({ tokens }) => tokens.slice(0, tokens.indexOf(1) + 1).join(' ');
  const ours = Object.keys(reference).map((words) => [words, untilEnd(tokenize(`a photo of ${words}`))]);
  expect(Object.fromEntries(ours)).toEqual(reference);
  expect(tokenize('ثعلب\u200F')).toEqual(tokenize('ثعلب'));
  expect(tokenize('a </s> b')).toEqual(tokenize('a s b'));
  // Each of these takes three tokens, and one more comes before them.
  expect([20, 21].map((length) => tokenize('狐'.repeat(length)).isCut)).toEqual([false, true]);
  expect(tokenize('狐'.repeat(21)).tokens.at(-1)).toBe(1);
});

test('words find, decide on and label images, and stand for a class that has no example', async ({
  skip,
}) => {
  const folder = newFolder();
  const { project } = await run(
    api.add({
      project: join(folder, 'p'),
      pool: await writeShapes(join(folder, 'pool')),
      features: 'builtin',
    }),
  );
  await expect(run(api.search({ project, words: 'a fox' }))).rejects.toThrow('labelpick setup search');
  await expect(run(api.search({ project, words: '?!' }))).rejects.toThrow('can read nothing in "?!"');
  const lent = lendSiglip(process.env.LABELPICK_HOME, skip);
  onTestFinished(() => unlinkSync(lent));
  const search = async (...args) =>
    JSON.parse((await cli(['search', project, '--json', ...args])).stdout).hits.map(({ path }) => path);

  const shown = [];
  const hits = await finish(
    api.search({ project, words: 'a blue triangle' }),
    (progress) => progress.hits && shown.push(progress.hits),
  );
  expect(shown[0].map(({ isExact }) => isExact)).toEqual(Array(6).fill(false));
  expect(shown[0][0].id).toBe(hits[0].id);
  expect(shown.at(-1)).toEqual(hits);
  // By transformers on PyTorch, for "a photo of a blue triangle".
  const reference = JSON.parse(readFileSync(join(FIXTURES, 'reference-siglip.json'), 'utf8'));
  const names = (await api.images({ project, ids: hits.map(({ id }) => id) })).map(({ path }) => path);
  expect(Object.fromEntries(names.map((name, place) => [name, hits[place].score]))).toEqual(
    Object.fromEntries(Object.entries(reference).map(([name, score]) => [name, expect.closeTo(score, 3)])),
  );

  const left = new AbortController();
  await expect(
    finish(api.search({ project, words: 'red' }, { signal: left.signal }), () => left.abort()),
  ).rejects.toThrow();
  expect(await search('A', 'RED', 'circle!', '--limit=1', '--keep')).toEqual(['red/circle.png']);
  expect(await search('蓝色三角形', '--limit=1')).toEqual(['blue/triangle.png']);
  expect(await search('a red circle', '--limit=1', '--where=Folder1=green', '--exclude')).toEqual([
    'green/circle.png',
  ]);
  expect(await api.status({ project })).toMatchObject({ kept: 1, excluded: 1 });
  const label = (...args) => cli(['search', project, 'blue', '--limit=2', '--label=blue', '--json', ...args]);
  const { token } = JSON.parse((await label('--dry-run')).stdout);
  expect(await label()).toMatchObject({ status: 1, stderr: expect.stringContaining('--dry-run') });
  expect((await label('--expect', token, '--limit=3')).status).toBe(1);
  expect(await labelsIn(api, project)).toEqual({});
  await label('--expect', token);
  expect(await labelsIn(api, project)).toEqual({ 'blue/circle.png': 'blue', 'blue/triangle.png': 'blue' });
  for (let edit = 0; edit < 3; edit++) await run(api.undo({ project }));

  const { picks, notes } = await run(
    api.select({ project, budget: 1, options: { want: ['a green triangle'] } }),
  );
  expect([picks[0].path, notes]).toEqual([
    'green/triangle.png',
    [expect.stringContaining('searched for those words')],
  ]);
});
