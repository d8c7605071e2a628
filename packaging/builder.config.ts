// The desktop package for the system that this runs on. The native parts are taken as they are built here.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import { dependencyFolder } from '../src/main/common/files/installation';
import { NATIVE_PACKAGE } from '../src/main/compute/backend/native-package';
import { DINOV2 } from '../src/main/domain/machine/model';
import { dinov2Weights, hasDinov2 } from '../src/main/features/dinov2/install';
import { packForLinux } from './linux';
import { writeNotices } from './notices';
import { addonFolders, carryVcRuntime } from './windows';

const { platform, arch } = process;
const ending = (windows: string): string => (platform === 'win32' ? windows : '');

/** Without these the package would build, and fail on a user's machine. */
function requireParts(): void {
  if (!existsSync(join(dependencyFolder(NATIVE_PACKAGE) ?? '', 'lib/napi-v8/tfjs_binding.node')))
    throw new Error('The binding to TensorFlow is not built. Run "npx labelpick setup tensorflow".');
  if (!hasDinov2()) throw new Error('DINOv2 is not here. Run "npx labelpick setup model".');
  const { node_shared, node_shared_openssl } = process.config.variables as Record<string, unknown>;
  if (node_shared || node_shared_openssl)
    throw new Error("This Node needs its distribution's libraries. Use one from nodejs.org.");
}

export default {
  appId: 'app.labelpick.desktop',
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'resources/icon.png',
  electronDist: process.env.ELECTRON_OVERRIDE_DIST_PATH,
  publish: null,
  // The engine runs under plain Node, which cannot read an asar archive and has an ABI of its own.
  asar: false,
  npmRebuild: false,
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  files: [
    '{bin,resources}/**',
    'out/{main,preload,renderer,package-page}/**',
    '!**/*.{map,ts,mts,cts}',
    // Other systems' binaries, what compiling left behind, and bundles for browsers.
    `!node_modules/onnxruntime-node/bin/*/!(${platform})/**`,
    `!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**`,
    `!node_modules/webgpu/dist/!(${platform}-${arch}|${platform}-universal)/**`,
    `!node_modules/${NATIVE_PACKAGE}/{deps,build*,src,binding}{,/**}`,
    `!node_modules/${NATIVE_PACKAGE}/lib/*/*.dll`,
    '!node_modules/better-sqlite3/{deps,src,build/!(Release),build/Release/!(better_sqlite3.node)}{,/**}',
    `!node_modules/better-sqlite3-prebuilt/{deps,src,prebuilds/!(${platform}-${arch}.node)}{,/**}`,
    '!node_modules/@tensorflow/*/dist/{miniprogram/**,*.{min,es2017,fesm}.js}',
  ],
  extraResources: [
    { from: process.execPath, to: `carried/node${ending('.exe')}` },
    { from: dinov2Weights(), to: `carried/${DINOV2.name}/${DINOV2.file}` },
    { from: `packaging/bin/labelpick${ending('.cmd')}`, to: `bin/labelpick${ending('.cmd')}` },
  ],
  beforePack: requireParts,
  afterPack({ packager, appOutDir }) {
    const resources = packager.getResourcesDir(appOutDir);
    writeNotices(resources);
    if (platform === 'win32') carryVcRuntime(addonFolders(join(resources, 'app/node_modules'), arch));
  },
  // electron-builder's own .deb needs a download of fpm, and leaves the sandbox unusable on Ubuntu 24.04.
  afterAllArtifactBuild: ({ outDir }) =>
    platform === 'linux' && !process.argv.includes('--dir')
      ? packForLinux(join(outDir, arch === 'x64' ? 'linux-unpacked' : `linux-${arch}-unpacked`), outDir)
      : [],
  // On the PATH, "labelpick" stays the command line.
  linux: { executableName: 'labelpick-desktop', target: 'dir' },
  // Signed for no identity. The hardened runtime would refuse the user's libtensorflow.
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    identity: '-',
    hardenedRuntime: false,
  },
  win: { target: 'nsis' },
} satisfies Configuration;
