// The packages for CVAT and Ground Truth, against the API models in those tools' own SDKs.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { range } from 'd3-array';
import { CANNOT_TELL, finish, NOTHING_HERE } from '../../src/main/api/contract';
import { TASK_NAMES } from '../../src/tasks';
import { write } from '../../test/support/files';
import { numberedImage } from '../../test/support/numbered-images';
import { withEngine } from '../support/engine';
import { scratchFolder } from '../support/places';
import { pythonWith, runPeer } from '../support/python';

const SDKS = ['cvat-sdk==2.80.0', 'botocore==1.45.9'];
const CLASSES = ['a & <b> "c"', 'château', 'x'.repeat(64), '🦉'];

export async function checkSchemas(): Promise<void> {
  const [python, folder] = [pythonWith('vendor-schemas', [...SDKS, 'numpy']), scratchFolder()];
  const pool = join(folder, 'pool');
  for (const number of range(4)) write(join(pool, `${number} #é.png`), await numberedImage(number));
  await withEngine(async (api) => {
    for (const task of TASK_NAMES) {
      const [project, cvat, groundTruth] = ['project', 'cvat', 'ground truth'].map((name) =>
        join(folder, task, name),
      );
      await finish(api.add({ project, pool, task, features: 'builtin' }));
      await finish(api.select({ project, strategy: 'random', budget: 4 }));
      await finish(api.export({ project, format: 'cvat', out: cvat, classes: CLASSES }));
      await finish(
        api.export({
          project,
          format: 'ground-truth',
          out: groundTruth,
          classes: CLASSES,
          baseUrl: 's3://bucket',
        }),
      );
      const read = runPeer<Record<string, string[]>>('vendor_schemas.py', { cvat, groundTruth }, python);
      for (const names of Object.values(read))
        assert.deepEqual(
          names.filter((name) => ![NOTHING_HERE, CANNOT_TELL].includes(name)).sort(),
          CLASSES.toSorted(),
        );
      console.log(`With ${task}, both packages fit ${SDKS.join(' and ')}`);
    }
  });
}
