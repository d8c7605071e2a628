import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LabelpickError, openProject } from '../../src/main/library';
import { newFolder, writeDataset } from '../support/files';

test('a call can be aborted, fails with its cure, and ends when its project is closed', async () => {
  const { folder, pool } = await writeDataset(newFolder(), { pool: 30, labeled: 0 });
  await expect(openProject(join(folder, 'p'))).rejects.toThrow('There is no project');
  const project = await openProject(join(folder, 'p'), { create: true });

  const [controller, reason] = [new AbortController(), new Error('Enough.')];
  await expect(
    project.add({ pool }, { signal: controller.signal, onProgress: () => controller.abort(reason) }),
  ).rejects.toBe(reason);
  expect((await project.add({ pool })).pool).toBe(30);
  await expect(project.select({ budget: 31 })).rejects.toBeInstanceOf(LabelpickError);
  await project.decide(['3.png'], 'exclude');
  expect(await project.undo()).toBe('Never send 1 image');

  const cut = expect(project.select({ budget: 5 })).rejects.toThrow('The project is closed');
  await project.close();
  await cut;
  await expect(project.status()).rejects.toThrow('The project is closed');
  const again = await openProject(project.folder, { create: true });
  expect(await again.status()).toMatchObject({ pool: 30, excluded: 0 });
  await again.close();
});
