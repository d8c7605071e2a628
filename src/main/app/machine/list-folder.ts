import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { ascending } from 'd3-array';
import { byName } from '../../common/messages/words';
import { FILE_KINDS, type FolderContents } from '../../domain/machine/machine';
import { isProject } from '../../store/project';
import { expandPath } from './typed-path';

type Entry = FolderContents['entries'][number];

const OFFERED = new RegExp(`\\.(${Object.values(FILE_KINDS).flat().join('|')})$`, 'i');

/** The folders, projects, tables and features in a folder. Images are left out: there may be a million. */
export async function listFolder(path = homedir()): Promise<FolderContents> {
  const folder = expandPath(path);
  const entries: Entry[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const { name } = entry;
    if (name.startsWith('.')) continue;
    const path = join(folder, name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
    if (target.isDirectory()) entries.push({ name, path, kind: isProject(path) ? 'project' : 'folder' });
    else if (OFFERED.test(name)) entries.push({ name, path, kind: 'file' });
  }
  const isFile = ({ kind }: Entry): number => Number(kind === 'file');
  entries.sort((a, b) => ascending(isFile(a), isFile(b)) || byName(a.name, b.name));
  return { folder, parent: dirname(folder) === folder ? null : dirname(folder), separator: sep, entries };
}
