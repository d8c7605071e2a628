import { extname, join, posix } from 'node:path';
import { fileTypeFromFile } from 'file-type';
import { kindByName } from '../common/files/file-names';
import { type FolderEntry, walkFolder, whyNotOpened } from '../common/files/walk';

const CONVERT = 'Convert it to JPEG, PNG or TIFF.';
const CLIP = { isClip: true, problem: 'It is a video, and only those of the pool are read.' };

/** A clip has a problem too, for whoever takes only images. */
export type ScanEntry = FolderEntry & { isClip?: boolean };

/** A folder's images, and with a problem each, all its other files but the notes and sidecars. */
export async function* scanFolder(root: string, except?: string[]): AsyncGenerator<ScanEntry> {
  for await (const entry of walkFolder(root, except)) {
    const { path } = entry;
    const kind = kindByName(posix.basename(path));
    if (kind === 'companion') continue;
    if (kind === 'image' || entry.problem) yield entry;
    else if (kind === 'clip') yield { path, ...CLIP };
    else if (kind === 'unreadable')
      yield { path, problem: `${extname(path)} files cannot be read. ${CONVERT}` };
    else yield { path, ...(await byContent(join(root, path)).catch(notOpened)) };
  }
}

const notOpened = (error: unknown) => ({ problem: whyNotOpened(error) });

async function byContent(file: string): Promise<Omit<ScanEntry, 'path'>> {
  const type = await fileTypeFromFile(file);
  if (!type) return { problem: 'It is not an image of a known kind.' };
  if (type.ext === 'apng' || kindByName(`file.${type.ext}`) === 'image') return {};
  if (type.mime.startsWith('image/'))
    return { problem: `It is a ${type.ext} image, which cannot be read. ${CONVERT}` };
  return type.mime.startsWith('video/') ? CLIP : { problem: `It is a ${type.ext} file, and not an image.` };
}
