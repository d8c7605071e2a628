// What differs on other systems, as nearly as this one can show it.
import { execFileSync } from 'node:child_process';
import fs, { chmodSync, existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { addonFolders, carryVcRuntime, VC_RUNTIME } from '../../packaging/windows';
import { sandboxProblem } from '../../src/main/cli/sandbox';
import { runInstaller } from '../../src/main/common/control/run-program';
import { networkShareOf } from '../../src/main/common/files/network-shares';
import { fillFolder } from '../../src/main/common/files/staged-folder';
import {
  hasLibdevice,
  modelEnvironment,
  nativeEnvironment,
} from '../../src/main/compute/backend/environment';
import { cudaLink, libraryLink } from '../../src/main/compute/backend/native-package';
import { stageWindowsLibrary } from '../../src/main/compute/backend/native-setup';
import { cudaAdvice, cudaProblem } from '../../src/main/features/onnx/cuda';
import { requireOnnxRuntime } from '../../src/main/features/onnx/runtime';
import { Project } from '../../src/main/store/project';
import { labelpick, serving } from '../support/cli';
import { startEngine } from '../support/engine';
import { filesIn, newFolder, write, writeDataset } from '../support/files';
import { ownerOf } from '../support/owner';

const { api, cli } = startEngine();

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

function standIn(program, script) {
  const folder = newFolder();
  chmodSync(write(join(folder, program), `#!/bin/sh\n${script}\n`), 0o755);
  vi.stubEnv('PATH', [folder, process.env.PATH].join(delimiter));
}

test('an export outlasts a scanner that holds its folder for a while', async () => {
  const [out, held] = [join(newFolder(), 'order'), Object.assign(new Error('held'), { code: 'EPERM' })];
  vi.spyOn(files, 'rename').mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  syncBuiltinESMExports();
  await fillFolder(out, async (staging) => write(join(staging, 'batch.csv'), ''));
  expect([filesIn(out), files.rename.mock.calls.length]).toEqual([['batch.csv'], 3]);
});

test('on Windows, TensorFlow’s library goes beside its binding, whatever Node’s version', async () => {
  const folder = newFolder();
  for (const path of [
    'deps/lib/tensorflow.dll',
    'lib/napi-v8/tfjs_binding.node',
    'lib/napi-v10/tensorflow.dll',
  ])
    write(join(folder, path), '');
  await stageWindowsLibrary(folder);
  expect(filesIn(join(folder, 'lib/napi-v8'))).toEqual(['tensorflow.dll', 'tfjs_binding.node']);
});

test('a Mac with an Intel processor is told that it has no ONNX Runtime', () => {
  expect(() => requireOnnxRuntime('darwin/x64')).toThrow('Intel');
  expect(existsSync(requireOnnxRuntime('darwin/arm64'))).toBe(true);
});

test.each(
  [
    [
      '/mnt/my nas/p',
      '/dev/a / ext4 rw 0 0\nnas:/x /mnt/my\\040nas nfs4 rw,local_lock=none 0 0',
      'nfs4',
      true,
    ],
    ['/mnt/nas/p', 'nas:/x /mnt/nas nfs rw,nolock,hard 0 0', 'nfs', false],
    ['/mnt/nas/p', '//nas/x /mnt/nas cifs rw,nobrl 0 0', 'cifs', false],
    ['/mnt/nas/p', 'me@nas:x /mnt/nas fuse.sshfs rw 0 0', 'fuse.sshfs', false],
    ['/mnt/nas/local/p', '//nas/x /mnt/nas cifs rw 0 0\n/dev/b /mnt/nas/local ext4 rw 0 0'],
    ['/mnt/nasty/p', '/dev/a / ext4 rw 0 0\n//nas/x /mnt/nas cifs rw 0 0'],
    [
      '/Volumes/My Share/p',
      '/dev/disk1 on / (apfs, local)\n//me@nas/x on /Volumes/My Share (smbfs, nodev)',
      'smbfs',
      true,
    ],
    ['\\\\nas\\photos\\p', '', 'SMB', true],
    ['\\\\?\\C:\\p', ''],
  ].map(([path, mounts, kind, sharesLocks]) => [path, mounts, kind && { kind, sharesLocks }]),
)('whether %s is on a network share, by %j', (path, mounts, share) => {
  expect(networkShareOf(path, mounts)).toEqual(share);
});

test('Ground Truth is exported after a warning', async () => {
  const { at, project, call } = await ownerOf(api);
  await call('select', { strategy: 'random', budget: 2 });
  const { status, stderr } = await cli(['export', project, '--format', 'ground-truth', '--out', at('order')]);
  expect([status, stderr.split('\n')[0]]).toEqual([0, expect.stringContaining('no new customers')]);
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('a package for Windows gets all of Visual C++’s runtime that its addons import', () => {
    const folders = addonFolders(join(import.meta.dirname, '../../node_modules'), 'x64');
    const binaries = folders.flatMap((folder) =>
      filesIn(folder)
        .filter((name) => /\.(dll|node)$/.test(name))
        .map((name) => join(folder, name)),
    );
    const imported = execFileSync('grep', ['-aohiE', '(msvcp|vcruntime)140[a-z_0-9]*\\.dll', ...binaries], {
      encoding: 'utf8',
    });
    expect(new Set(imported.toLowerCase().trim().split('\n'))).toEqual(new Set(VC_RUNTIME));
    const [system, beside] = [newFolder(), newFolder()];
    expect(() => carryVcRuntime([beside], system)).toThrow('Redistributable');
    for (const name of VC_RUNTIME) write(join(system, name), '');
    carryVcRuntime([beside], system);
    expect(filesIn(beside)).toEqual(VC_RUNTIME.toSorted());
  });

  /** As this process then reads the system's table of mounts. */
  function mountAs(folder, kind) {
    const { readFileSync } = fs;
    vi.spyOn(fs, 'readFileSync').mockImplementation((path, ...rest) =>
      path === '/proc/mounts' ? `nas:/x ${realpathSync(folder)} ${kind} rw 0 0` : readFileSync(path, ...rest),
    );
    syncBuiltinESMExports();
  }

  test('a project that comes onto a share leaves WAL for good, and works', async () => {
    const { folder, project, pool, labels } = await writeDataset(newFolder(), { pool: 12, labeled: 10 });
    const journals = () =>
      Project.with(project, ({ db, cache }) =>
        [db, cache.db].map((one) => one.pragma('journal_mode', { simple: true })),
      );
    expect((await cli(['add', project, '--pool', pool])).status).toBe(0);
    expect(await journals()).toEqual(['wal', 'wal']);

    const stillOpen = Project.open(project);
    mountAs(folder, 'nfs4');
    await expect(journals()).rejects.toThrow('Close it there');
    stillOpen.close();
    expect(await journals()).toEqual(['delete', 'delete']);
    const selected = await cli(['select', project, '--labels', labels, '--budget', '3', '--json']);
    expect(JSON.parse(selected.stdout).picks).toHaveLength(3);
    // The machine that serves the share sees a local disk.
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    expect(await journals()).toEqual(['delete', 'delete']);
  });

  test('a share with no locks gets no project, even through a link', async () => {
    const [folder, link] = [newFolder(), join(newFolder(), 'link')];
    symlinkSync(folder, link);
    mountAs(folder, 'fuse.sshfs');
    await expect(api.create({ project: join(link, 'p') })).rejects.toThrow('on a local disk');
    expect(filesIn(folder)).toEqual([]);
  });

  test.each([
    [1000, 'exit 0', undefined],
    [1000, 'exit 1', expect.stringMatching(/chmod 4755.*--no-sandbox/)],
    [0, 'exit 0', expect.stringMatching(/another user.*--no-sandbox/)],
  ])('whether user %i can have a sandbox (unshare: %s)', (user, script, problem) => {
    const folder = newFolder();
    write(join(folder, 'chrome-sandbox'), '');
    vi.spyOn(process, 'getuid').mockReturnValue(user);
    standIn('unshare', script);
    expect(sandboxProblem(join(folder, 'labelpick-desktop'))).toEqual(problem);
  });

  test('where it can have no sandbox, the window starts only if the user says so', async () => {
    const [folder, started] = [newFolder(), join(newFolder(), 'started')];
    write(join(folder, 'chrome-sandbox'), '');
    chmodSync(write(join(folder, 'electron'), `#!/bin/sh\necho "$2" > '${started}'\n`), 0o755);
    standIn('unshare', 'exit 1');
    const env = { DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: folder };
    expect(await (await serving([], env)).stop()).toMatch(/--no-sandbox.*to a browser instead/);
    expect(existsSync(started)).toBe(false);
    expect(labelpick(['--no-sandbox'], env).status).toBe(0);
    expect(fs.readFileSync(started, 'utf8')).toBe('--no-sandbox\n');
  });

  test('what CUDA lacks is named until it is there, and so is cuDNN, which the provider does not name', async () => {
    const [runtime, libraries] = [newFolder(), join(cudaLink(), 'lib')];
    onTestFinished(() => rmSync(cudaLink(), { recursive: true }));
    expect(await cudaProblem(runtime)).toMatchObject({ remedy: 'setUpGpu' });
    const compile = (...args) => execFileSync('cc', ['-shared', '-xc', '/dev/null', '-xnone', '-o', ...args]);
    mkdirSync(libraries, { recursive: true });
    const [cublas, cudnn] = ['libcublas-stand-in.so.13', 'libcudnn.so.9'].map((name) => {
      compile(join(libraries, name), `-Wl,-soname,${name}`);
      return join(libraries, name);
    });
    compile(join(runtime, 'libonnxruntime_providers_cuda.so'), '-Wl,--no-as-needed', cublas);
    expect(await cudaProblem(runtime)).toBeUndefined();
    rmSync(cublas);
    expect((await cudaProblem(runtime)).text).toMatch(
      /missing: libcublas-stand-in.so.13\. .*cuda-version=13/,
    );
    rmSync(cudnn);
    const systemHasCudnn = execFileSync('/sbin/ldconfig', ['-p']).includes('libcudnn.so.9');
    expect((await cudaProblem(runtime)).text.includes('libcudnn.so.9')).toBe(!systemHasCudnn);
  });

  test.each([
    ['8.9', '580.65.06', []],
    ['8.9', '550.54.14', [expect.stringMatching(/driver 580 or later.*550.54.14/)]],
    ['6.1', '550.54.14', [expect.stringContaining('no longer runs on this GPU')]],
  ])('what is said of a card of capability %s with the driver %s', async (capability, driver, advice) => {
    standIn('nvidia-smi', `case $1 in *compute_cap) echo ${capability};; *) echo ${driver};; esac`);
    expect((await cudaAdvice()).filter(({ remedy }) => !remedy)).toEqual(advice);
  });

  test('TensorFlow and ONNX Runtime each see their own CUDA, with TF32 off, and TensorFlow its libdevice', () => {
    vi.stubEnv('LABELPICK_HOME', join(newFolder(), 'my data'));
    vi.stubEnv('LD_LIBRARY_PATH', '/own');
    vi.stubEnv('XLA_FLAGS', '--xla_dump_to=dumps');
    const [forTensorflow, forModels] = [libraryLink(), cudaLink()].map((link) => join(link, 'lib'));
    for (const folder of [forTensorflow, forModels]) write(join(folder, 'libcudnn.so.9'), '');
    write(join(libraryLink(), 'nvvm/libdevice/libdevice.10.bc'), '');
    const inWorker = nativeEnvironment();
    expect(inWorker).toMatchObject({
      LD_LIBRARY_PATH: `${forTensorflow}:/own`,
      NVIDIA_TF32_OVERRIDE: '0',
      XLA_FLAGS: `--xla_gpu_cuda_data_dir="${libraryLink()}" --xla_dump_to=dumps`,
    });
    vi.stubEnv('LD_LIBRARY_PATH', inWorker.LD_LIBRARY_PATH);
    expect(modelEnvironment()).toMatchObject({
      LD_LIBRARY_PATH: `${forModels}:/own`,
      NVIDIA_TF32_OVERRIDE: '0',
    });
    vi.stubEnv('XLA_FLAGS', '--xla_gpu_cuda_data_dir=/own');
    expect([nativeEnvironment().XLA_FLAGS, hasLibdevice()]).toEqual(['--xla_gpu_cuda_data_dir=/own', true]);
  });

  test('setup gpu says so when the driver sees no GPU', async () => {
    standIn('nvidia-smi', 'exit 9');
    expect(await cli(['setup', 'gpu'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no NVIDIA GPU'),
    });
  });
});

test.each([
  ['the line that names an error', 'fetching\nTypeError: no route\n    at main', 'TypeError: no route'],
  ['its last line', 'solving\ncritical: no such channel\n', 'critical: no such channel'],
])('a failed installer is explained by %s', async (_, output, reason) => {
  const script = 'process.stderr.write(process.env.OUTPUT); process.exitCode = 1';
  const [options, words] = [{ env: { OUTPUT: output } }, { failure: 'It failed', cure: 'Try again.' }];
  await expect(runInstaller([process.execPath, '--eval', script], options, words)).rejects.toThrow(
    `It failed (${reason}). Try again.`,
  );
});
