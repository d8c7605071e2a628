import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeEach } from 'vitest';
import './dinov2';
import { lacking } from './lacking';
import './offline';

fc.configureGlobal({ seed: 1, numRuns: 50 });

const home = mkdtempSync(join(tmpdir(), 'labelpick-test-'));
process.env.LABELPICK_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));

if (['wasm', 'tensorflow'].includes(process.env.LABELPICK_BACKEND)) {
  const { startBackend } = await import('../../src/main/compute/backend');
  await startBackend().catch((error) => {
    const reason = lacking(error.message);
    beforeEach(({ skip }) => skip(reason));
  });
}
