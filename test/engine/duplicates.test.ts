import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { toSharp } from '../../src/main/images/pixels';
import { imagesIn, startEngine } from '../support/engine';
import { fashion, newFolder, write, writeDataset } from '../support/files';

const { api, run } = startEngine();

/** Two images of its pool have a copy that is a little blurred, whose name is shorter. */
async function withCopies() {
  const { project, pool, labels } = await writeDataset(newFolder(), { pool: 0, labeled: 10 });
  for (const [number, { pixels }] of (await fashion()).slice(100, 160).entries()) {
    write(join(pool, `sharp ${number}.png`), await toSharp(pixels).png().toBuffer());
    if (number === 0 || number === 2)
      write(join(pool, `${number}.png`), await toSharp(pixels).blur(0.6).png().toBuffer());
  }
  cpSync(join(pool, 'sharp 7.png'), join(pool, 'copy of sharp 7.png'));
  cpSync(labels, join(pool, 'copies of the labeled'), { recursive: true });
  await run(api.add({ project, pool, labels }));
  await run(api.makeSurvey({ project }));
  const images = await imagesIn(api, project);
  return {
    project,
    images,
    findingOf: async (name) => (await api.health({ project })).findings.find((one) => one.name === name),
    async excluded() {
      const ids = new Set((await api.marks({ project })).excluded);
      return images.flatMap(({ id, path }) => (ids.has(id) ? path : [])).sort();
    },
  };
}

test('"Keep one of each" keeps the sharp copy, and clears both cards', async () => {
  const { project, findingOf, excluded } = await withCopies();
  expect(await findingOf('exactDuplicates')).toMatchObject({ images: 2, groups: 1 });
  await run(api.keepOneOfEach({ project, finding: 'exactDuplicates' }));
  await api.setThreshold({ project, finding: 'nearDuplicates', threshold: 0.05 });
  await run(api.keepOneOfEach({ project, finding: 'nearDuplicates' }));
  expect(await excluded()).toEqual(['0.png', '2.png', 'copy of sharp 7.png']);
  for (const name of ['exactDuplicates', 'nearDuplicates']) expect((await findingOf(name)).images).toBe(0);
});

test('at any threshold, the scores flag as many near duplicates as the card has', async () => {
  const { project, images, findingOf } = await withCopies();
  const ids = images.flatMap(({ id }, place) => (place % 4 === 0 ? id : []));
  await run(api.decide({ project, ids, decision: 'exclude' }));
  const scores = new Float32Array(
    await (await api.scores({ project, finding: 'nearDuplicates' })).arrayBuffer(),
  );
  const counts = [];
  for (const threshold of range(0.05, 1, 0.15)) {
    await api.setThreshold({ project, finding: 'nearDuplicates', threshold });
    counts.push(scores.filter((score) => score < threshold).length);
    expect((await findingOf('nearDuplicates')).images).toBe(counts.at(-1));
  }
  expect(new Set(counts).size).toBeGreaterThan(3);
});
