// Real full and read-only disks, for the command line to run through.
import { spawnSync } from 'node:child_process';
const UNSHARE = ['unshare', '--map-root-user', '--mount'];

/** No install can provide this, so CI skips too. */
export function requireMounts(skip) {
  if (spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status !== 0)
    skip('The tests of full and read-only disks need Linux, with user namespaces allowed.');
}

const script = (lines, folder) => [...UNSHARE, 'sh', '-c', lines.join('\n'), folder];

/** While the command runs, `folder` is a disk with just this much room. What it writes there is then copied back. */
export function withRoom(folder, kilobytes) {
  return script(
    [
      'set -e; disk=$(mktemp -d); mount -t tmpfs disk "$disk"; cp -a "$0/." "$disk"',
      `mount -o remount,size=$(($(du -sk "$disk" | cut -f1) + ${kilobytes}))k "$disk"`,
      'mount --bind "$disk" "$0"; status=0; "$@" || status=$?',
      'umount --lazy "$0"; rm -r "$0"; cp -a "$disk" "$0"; umount --lazy "$disk"; rmdir "$disk"; exit $status',
    ],
    folder,
  );
}

export function readOnly(folder) {
  return script(['mount --bind -o ro "$0" "$0" && exec "$@"'], folder);
}
