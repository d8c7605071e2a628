import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  rmSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect } from '@playwright/test';
import sharp from 'sharp';
import { packForLinux } from '../../packaging/linux';
import { libraryLink } from '../../src/main/compute/backend/native-package';
import { FIXTURES, write } from '../support/files';
import { AS_ROOT, packageHost } from '../support/hosts';
import { bareMachine, drivableProgram, PACKAGE, pathOf } from '../support/package';
import { addLabels, test } from '../support/window-test';

test.use({ ownHost: {} });

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).sort();

function packaged(home, ...args) {
  const { stdout, stderr } = spawnSync(PACKAGE.commandLine, [...args, '--json'], {
    env: bareMachine(home),
    encoding: 'utf8',
  });
  return stdout ? JSON.parse(stdout) : stderr;
}

test('it is pointed at a libtensorflow with no compiler, and is not written to', ({ home }) => {
  const state = () =>
    filesUnder(PACKAGE.resources).map((path) => `${path} ${statSync(join(PACKAGE.resources, path)).mtimeMs}`);
  const before = state();
  expect(packaged(home, 'doctor')).toMatchObject({
    backend: 'wasm',
    advice: expect.arrayContaining([expect.stringContaining('setup tensorflow --prefix')]),
    model: { installed: true },
  });
  expect(packaged(home, 'setup', 'tensorflow')).toContain('setup tensorflow --prefix DIR');

  packaged(home, 'setup', 'tensorflow', '--prefix', realpathSync(libraryLink()));
  expect(packaged(home, 'doctor').backend).toBe('tensorflow');
  expect(packaged(home, 'demo').picks).toHaveLength(300);

  write(join(home, 'wrong/lib/libtensorflow.so'), 'not a library');
  expect(packaged(home, 'setup', 'tensorflow', '--prefix', join(home, 'wrong'))).toContain('does not load');
  expect(packaged(home, 'doctor').backend).toBe('tensorflow');
  expect(state()).toEqual(before);
});

test('its command line, by a link, opens its window', async ({ home }) => {
  symlinkSync(PACKAGE.commandLine, join(home, 'link'));
  const child = spawn(join(home, 'link'), AS_ROOT, { env: bareMachine(home) });
  const engines = () =>
    spawnSync('pgrep', ['-f', `${PACKAGE.resources}/carried/node .*engine.js`]).stdout.length;
  await expect.poll(engines).toBeGreaterThan(0);
  child.kill();
  await once(child, 'exit');
  await expect.poll(engines).toBe(0);
});

test('its .deb and its archive each give a working command line', ({ home }) => {
  const [deb, archive] = packForLinux(dirname(PACKAGE.program), dirname(dirname(PACKAGE.program)), {
    quick: true,
  });
  const root = join(home, 'root');
  write(join(root, 'var/lib/dpkg/status'), '');
  mkdirSync(join(root, 'var/lib/dpkg/updates'));
  const forced = '--force-depends,not-root,script-chrootless,bad-path';
  execFileSync('dpkg', [`--root=${root}`, `--log=${join(home, 'dpkg.log')}`, forced, '--install', deb], {
    stdio: 'pipe',
  });
  execFileSync('tar', ['--extract', '--file', archive, '-C', home]);
  for (const file of [deb, archive]) rmSync(file);

  expect(statSync(join(root, 'opt/labelpick/chrome-sandbox')).mode & 0o7777).toBe(0o4755);
  for (const [place, command] of [
    join(root, 'usr/bin/labelpick'),
    join(home, 'labelpick/labelpick'),
  ].entries()) {
    const adding = [
      'add',
      join(home, `${place}`),
      '--pool',
      join(FIXTURES, 'images'),
      '--features',
      'builtin',
      '--json',
    ];
    const labels = ['--labels', join(FIXTURES, 'labels/returned-excel-semicolon-1252.csv')];
    const printed = execFileSync(command, [...adding, ...labels], { env: bareMachine(home), stdio: 'pipe' });
    expect(JSON.parse(printed)).toMatchObject({ items: 29, classes: { château: 1 } });
  }
});

test('it cannot be made to run other code', async () => {
  const wire = await getCurrentFuseWire(PACKAGE.program);
  const fuses = ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'];
  expect(fuses.map((name) => String.fromCharCode(wire[FuseV1Options[name]]))).toEqual(['0', '0', '0']);
});

test('it has the icon that its window asks for', async () => {
  const icon = await sharp(join(PACKAGE.resources, 'app/resources/icon.png')).metadata();
  expect(icon).toMatchObject({ format: 'png', width: 512, height: 512 });
});

test('it has the licences of what it ships', () => {
  const notices = readFileSync(join(PACKAGE.resources, 'NOTICES.txt'), 'utf8');
  const { dependencies } = JSON.parse(readFileSync(join(PACKAGE.resources, 'app/package.json'), 'utf8'));
  // One is installed under another name than its own.
  const names = Object.entries(dependencies).map(([name, range]) => /^npm:(.+)@/.exec(range)?.[1] ?? name);
  for (const part of [...names, 'libheif-js', 'Node.js', 'react-dom', '@mantine/core'])
    expect(notices).toMatch(new RegExp(`^(## )?${part} (- )?v?\\d`, 'm'));
  expect(notices).toContain('GNU LESSER GENERAL PUBLIC LICENSE');
  expect(existsSync(join(PACKAGE.resources, '../LICENSES.chromium.html'))).toBe(true);
});

test('none of its processes uses the network, from photographs to an order', async ({ home }) => {
  const trace = join(home, 'trace');
  const strace = `${pathOf('strace')} --follow-forks --seccomp-bpf --trace=connect,sendto,sendmsg,sendmmsg`;
  const traced = write(
    join(home, 'traced'),
    `#!/bin/sh\nexec ${strace} --decode-fds=socket --string-limit=0 --output='${trace}' '${await drivableProgram()}' "$@"\n`,
  );
  chmodSync(traced, 0o755);
  const { page, choose, close } = await packageHost.open(traced, home);

  await choose('New project', join(home, 'photos'));
  await choose('Choose the pool folder', join(FIXTURES, 'images'));
  await addLabels({ page, choose }, 'Add a table', join(FIXTURES, 'labels/returned-excel-utf8.csv'));
  await expect(page.getByText('26 images to choose from · 3 labeled')).toBeVisible();
  await expect(page.getByText('DINOv2-small', { exact: true })).toBeVisible();

  await page.getByRole('button', { name: 'CPU · WebAssembly' }).click();
  await choose('Choose a libtensorflow', realpathSync(libraryLink()));
  await expect(page.getByRole('banner')).toContainText(/CPU · TensorFlow|CUDA/);

  await page.getByRole('button', { name: 'Select images' }).click();
  await page.getByRole('button', { name: 'Rank the pool' }).click();
  await page.getByRole('button', { name: 'Send this batch' }).click();
  await choose('Export batch', join(home, 'order'));
  await expect(page.getByRole('region', { name: 'Batch 1' })).toContainText('Exported');
  await close();

  const calls = readFileSync(trace, 'utf8').split('\n');
  // Chromium learns whether there is a route for IPv6 by aiming a UDP socket there, which sends nothing.
  const isRouteLookup = (call) => /connect\(\d+<UDPv6.*2001:4860:4860::8888/.test(call);
  const addressed = calls.filter(
    (call) => /sa_family=AF_INET|<UDP|resolve/.test(call) && !isRouteLookup(call),
  );
  // A name server on loopback would pass the question on.
  const isLoopback = (call) => /"127\.0\.0\.1"|"::1"/.test(call) && !call.includes('htons(53)');
  expect(addressed.filter(isLoopback)).not.toEqual([]);
  expect(addressed.filter((call) => !isLoopback(call))).toEqual([]);
  // ONNX Runtime keeps its reports there, to send later.
  expect(filesUnder(home).filter((path) => path.includes('.onnxruntime'))).toEqual([]);
});
