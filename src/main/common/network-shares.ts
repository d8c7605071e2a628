import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { greatest } from 'd3-array';
import { pathWithin } from './paths';

const SHARED =
  /^(nfs4?|cifs|smb3?|smbfs|afpfs|webdav|davfs|afs|ceph|lustre|9p|vboxsf|fuse\.(sshfs|rclone|glusterfs|gvfsd-fuse|s3fs))$/;
/** A line of Linux's /proc/mounts, or of what macOS's `mount` prints. */
const MOUNT = /^.*? on (?<at>.*) \((?<type>\w+)[,)]|^\S+ (?<point>\S+) (?<kind>\S+) /;

/** The kind of network share that a real path is on, if it is on one. */
export function networkShareOf(path: string, mounts = mountTable()): string | undefined {
  // The real path of a mapped drive has this form too.
  if (/^\\\\(?![?.]\\)|^\\\\\?\\UNC\\/.test(path)) return 'SMB';
  const around = mounts.split('\n').flatMap((line) => {
    const { at, type, point = at, kind = type } = MOUNT.exec(line)?.groups ?? {};
    const folder = point?.replaceAll('\\040', ' ');
    return folder && pathWithin(folder, path) !== undefined ? { folder, kind } : [];
  });
  const innermost = greatest(around.toReversed(), ({ folder }) => folder.length);
  return innermost && SHARED.test(innermost.kind) ? innermost.kind : undefined;
}

function mountTable(): string {
  try {
    if (process.platform === 'darwin') return execFileSync('/sbin/mount', { encoding: 'utf8' });
    return process.platform === 'linux' ? readFileSync('/proc/mounts', 'utf8') : '';
  } catch {
    return '';
  }
}
