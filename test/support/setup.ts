import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import './dinov2';
import './offline';

// From Node 22 on, the hundreds of processes that the tests start then compile their code once.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, '../../node_modules/.cache/compiled');

fc.configureGlobal({ seed: 1, numRuns: 50 });

// Each file has it empty, but under one name, since a worker that the files share remembers that.
const home = (globalThis.testHome ??= mkdtempSync(join(tmpdir(), 'labelpick-test-')));
mkdirSync(home, { recursive: true, mode: 0o700 });
process.env.LABELPICK_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
