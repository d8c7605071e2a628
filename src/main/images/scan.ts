import { extname, join, posix } from 'node:path';
import { fileTypeFromFile } from 'file-type';
import { kindByName } from '../common/file-names';
import { walkFolder, whyNotOpened, type FolderEntry } from '../common/walk';

const CONVERT = 'Convert it to JPEG, PNG or TIFF.';

/** A folder's images, and with a problem each, all its other files but the notes and sidecars. */
export async function* scanFolder(root: string, except?: string): AsyncGenerator<FolderEntry> {
  for await (const entry of walkFolder(root, except)) {
    const { path } = entry;
    const kind = kindByName(posix.basename(path));
    if (kind === 'companion') continue;
    if (kind === 'image' || entry.problem) yield entry;
    else if (kind === 'unreadable')
      yield { path, problem: `${extname(path)} files cannot be read. ${CONVERT}` };
    else yield { path, problem: await problemByContent(join(root, path)).catch(whyNotOpened) };
  }
}

async function problemByContent(file: string): Promise<string | undefined> {
  const type = await fileTypeFromFile(file);
  if (!type) return 'It is not an image of a known kind.';
  if (type.ext === 'apng' || kindByName(`file.${type.ext}`) === 'image') return undefined;
  if (type.mime.startsWith('image/')) return `It is a ${type.ext} image, which cannot be read. ${CONVERT}`;
  return type.mime.startsWith('video/')
    ? 'It is a video. Save the frames that you want as images.'
    : `It is a ${type.ext} file, and not an image.`;
}
