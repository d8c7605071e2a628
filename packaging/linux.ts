// Makes the .deb and the .tar.gz from the unpacked package, with the system's own dpkg-deb and tar.
import { execFileSync } from 'node:child_process';
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
  copyFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const HOME = '/opt/labelpick';
const DEPENDS = 'libgtk-3-0 | libgtk-3-0t64, libnss3, libgbm1, libasound2 | libasound2t64';
const DEBIAN_ARCHES: Partial<Record<string, string>> = { x64: 'amd64' };

/** Returns the two files. `quick` leaves them uncompressed, for a test that only installs them. */
export function packForLinux(unpacked: string, out: string, { quick = false } = {}): string[] {
  const stem = join(out, `labelpick-${manifest.version}-linux-${process.arch}`);
  const root = `${stem}.root`;
  rmSync(root, { recursive: true, force: true });
  try {
    linkTree(unpacked, join(root, HOME));
    // It finds out whether Chromium's sandbox can work, which Electron's own program cannot do before it aborts.
    symlinkSync('resources/bin/labelpick', join(root, HOME, 'labelpick'));
    const gzip = quick ? [] : ['--gzip'];
    execFileSync('tar', [
      '--create',
      ...gzip,
      '--owner=0',
      '--group=0',
      `--file=${stem}.tar.gz`,
      '-C',
      join(root, 'opt'),
      'labelpick',
    ]);
    addDebianFiles(root);
    execFileSync('dpkg-deb', [
      '--root-owner-group',
      quick ? '-Znone' : '-Zgzip',
      '--build',
      root,
      `${stem}.deb`,
    ]);
    return [`${stem}.deb`, `${stem}.tar.gz`];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function linkTree(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: 0o755 });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkTree(source, target);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else linkSync(source, target);
  }
}

function addDebianFiles(root: string): void {
  function place(path: string): string {
    mkdirSync(dirname(join(root, path)), { recursive: true, mode: 0o755 });
    return join(root, path);
  }
  const write = (path: string, lines: string[], mode = 0o644): void =>
    writeFileSync(place(path), lines.map((line) => `${line}\n`).join(''), { mode });

  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  write('DEBIAN/control', [
    'Package: labelpick',
    `Version: ${manifest.version}`,
    `Architecture: ${DEBIAN_ARCHES[process.arch] ?? process.arch}`,
    'Maintainer: labelpick',
    'Section: graphics',
    `Depends: ${DEPENDS}`,
    'Recommends: libvulkan1',
    ...(server && repository ? [`Homepage: ${server}/${repository}`] : []),
    `Description: ${manifest.description}`,
  ]);
  // Always, since on Ubuntu 24.04 root can make a user namespace and a user cannot use one.
  write('DEBIAN/postinst', ['#!/bin/sh', 'set -e', `chmod 4755 "$DPKG_ROOT${HOME}/chrome-sandbox"`], 0o755);
  write('usr/share/applications/labelpick.desktop', [
    '[Desktop Entry]',
    'Type=Application',
    'Name=labelpick',
    `Comment=${manifest.description}`,
    `Exec=${HOME}/labelpick-desktop`,
    'Icon=labelpick',
    'Categories=Graphics;',
  ]);
  copyFileSync(
    join(root, HOME, 'resources/app/resources/icon.png'),
    place('usr/share/icons/hicolor/512x512/apps/labelpick.png'),
  );
  symlinkSync(`../..${HOME}/resources/bin/labelpick`, place('usr/bin/labelpick'));
}
