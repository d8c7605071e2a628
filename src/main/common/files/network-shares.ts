import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { greatest } from 'd3-array';
import { pathWithin } from './paths';

export interface NetworkShare {
  kind: string;
  /** Other machines see the locks on its files, and a part of a file can be written in place. */
  sharesLocks: boolean;
}

/** A virtual machine's view of its host's disk is among them, since the two share no memory either. */
const WITH_LOCKS =
  /^(nfs4?|cifs|smb3?|smbfs|afpfs|ceph|lustre|gpfs|beegfs|9p|drvfs|vboxsf|fuse\.(glusterfs|ceph-fuse))$/;
const WITHOUT_LOCKS =
  /^(afs|webdav|davfs|fuse\.(sshfs|rclone|gvfsd-fuse|s3fs|gcsfuse|goofys|mountpoint-s3|blobfuse2?))$/;
const LOCKS_TURNED_OFF = /(^|[, ])(nolocks?|locallocks|local_lock=(all|posix)|nobrl|localflock|noflock)($|,)/;
/** A line of what macOS's `mount` prints, or of Linux's /proc/mounts. */
const MOUNT =
  /^.*? on (?<at>.*) \((?<type>\w+)(?<flags>[^)]*)\)|^\S+ (?<point>\S+) (?<kind>\S+) (?<options>\S+)/;

/** The network share that a real path is on, if it is on one. */
export function networkShareOf(path: string, mounts = mountTable()): NetworkShare | undefined {
  // The real path of a mapped drive has this form too.
  if (/^\\\\(?![?.]\\)|^\\\\\?\\UNC\\/.test(path)) return { kind: 'SMB', sharesLocks: true };
  const around = mounts.split('\n').flatMap((line) => {
    const { at, type, flags, point = at, kind = type, options = flags } = MOUNT.exec(line)?.groups ?? {};
    const folder = point?.replaceAll('\\040', ' ');
    return folder && pathWithin(folder, path) !== undefined ? { folder, kind, options } : [];
  });
  const { kind = '', options = '' } = greatest(around.toReversed(), ({ folder }) => folder.length) ?? {};
  if (WITH_LOCKS.test(kind)) return { kind, sharesLocks: !LOCKS_TURNED_OFF.test(options) };
  return WITHOUT_LOCKS.test(kind) ? { kind, sharesLocks: false } : undefined;
}

function mountTable(): string {
  try {
    if (process.platform === 'darwin') return execFileSync('/sbin/mount', { encoding: 'utf8' });
    return process.platform === 'linux' ? readFileSync('/proc/mounts', 'utf8') : '';
  } catch {
    return '';
  }
}
