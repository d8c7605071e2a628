// These install from npm's registry or its cache, which is why "npm test" leaves them out.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { range } from 'd3-array';
import { FIXTURES, readCsv, write } from '../support/files';
import { numberedImage } from '../support/numbered-images';
import { test } from '../support/window-test';

const ROOT = join(import.meta.dirname, '../..');
const run = (cwd, [program, ...args], env = {}) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

/** Offers this checkout's SQLite as its published binary, which saves compiling it for each install. */
function prebuiltSqlite(home) {
  const folder = join(ROOT, 'node_modules/better-sqlite3');
  if (!existsSync(join(folder, 'build'))) return {};
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  run(folder, ['tar', '-czf', join(home, `${name}.tar.gz`), 'build/Release/better_sqlite3.node']);
  return { npm_config_better_sqlite3_local_prebuilds: home };
}

/** Installs in a new folder, and gives that install's command line. */
function install(home, args, env = {}) {
  const folder = join(home, 'elsewhere');
  write(join(folder, 'package.json'), '{}');
  // As if typed in a terminal, not run by this checkout's "npm run".
  const own = Object.keys(process.env).filter((name) =>
    /^npm_(package|config_local_prefix|config_allow)/.test(name),
  );
  run(folder, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args], {
    ...Object.fromEntries(own.map((name) => [name, undefined])),
    ...prebuiltSqlite(home),
    ...env,
  });
  const labelpick = (...args) =>
    run(folder, [join(folder, 'node_modules/.bin/labelpick'), ...args], { LABELPICK_HOME: home });
  return { folder, labelpick, has: (name) => existsSync(join(folder, 'node_modules', name, 'package.json')) };
}

/** A git repository of the files as they are now, whether or not they are committed. */
function repositoryIn(home) {
  const repository = join(home, 'repository');
  const files = run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split(
    '\0',
  );
  for (const file of files.filter((path) => path && existsSync(join(ROOT, path))))
    cpSync(join(ROOT, file), join(repository, file));
  const git = (...args) =>
    run(repository, ['git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]);
  git('init');
  git('add', '--all', '--force');
  git('commit', '--message=All');
  return repository;
}

test('from a tarball, where the optional native parts cannot download or build', async ({ home }) => {
  // Packing builds, which here would take the build from under any other tests that run.
  const repository = repositoryIn(home);
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  const [{ filename }] = JSON.parse(run(repository, ['npm', 'pack', '--json', '--pack-destination', home]));
  // npm runs every install script in this shell.
  const shell = write(
    join(home, 'shell'),
    '#!/bin/sh\ncase $npm_package_name in *tfjs-node-gpu | onnxruntime-node | webgpu) exit 1 ;; esac\nexec sh "$@"\n',
  );
  run(home, ['chmod', '+x', shell]);
  const { folder, labelpick, has } = install(home, [join(home, filename), '--script-shell', shell]);

  expect(['@tensorflow/tfjs-node-gpu', 'onnxruntime-node', 'webgpu'].filter(has)).toEqual([]);
  labelpick('demo', '--out', join(home, 'demo.csv'));
  expect(new Set(readCsv(join(home, 'demo.csv')).map(({ path }) => path)).size).toBe(300);
  expect(JSON.parse(labelpick('doctor', '--json')).backend).toBe('wasm');
  const photos = ['add', 'photos', '--pool', join(FIXTURES, 'images'), '--json'];
  expect(JSON.parse(labelpick(...photos)).items).toBe(29);
  expect(() => labelpick('setup', 'model')).toThrow('Models need ONNX Runtime');
  expect(() => labelpick('setup', 'tensorflow')).toThrow('is not installed');

  // The manual's example runs, and its types hold.
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'));
  for (const number of range(30))
    write(join(folder, `photos/${number % 5}/${number}.png`), await numberedImage(number));
  const script = write(join(folder, 'example.mjs'), example);
  expect(run(folder, [process.execPath, script], { LABELPICK_HOME: home })).toBe('20 images for 1.00\n');
  expect(readCsv(join(folder, 'order/batch.csv'))).toHaveLength(20);
  const check = (code) =>
    run(folder, [
      join(ROOT, 'node_modules/.bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      write(join(folder, 'example.mts'), code),
    ]);
  const typed = example.replace('const call =', "const call: import('labelpick').Call =");
  check(`${typed}\n// @ts-expect-error\nawait project.select({ price: 0.05 });`);
});

test('from a git URL', ({ home }) => {
  const { labelpick, has } = install(home, [`git+${pathToFileURL(repositoryIn(home))}`, '--allow-git=all'], {
    ONNXRUNTIME_NODE_INSTALL: 'skip',
  });

  const selection = ['select', 'photos', '--pool', join(FIXTURES, 'images'), '--budget', '3', '--json'];
  expect(JSON.parse(labelpick(...selection)).picks).toHaveLength(3);
  expect(has('onnxruntime-node')).toBe(true);
});
