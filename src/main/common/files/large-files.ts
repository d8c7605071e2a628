import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { version } from '../../../../package.json';
import { keyOf } from '../digest';
import { isImageName } from './file-names';
import { walkFolder } from './walk';

/** A table or a list of names may need the files beside it. These stand alone. */
const SELF_CONTAINED = /\.(jsonl?|ndjson|manifest|xml|zip)$/i;
const LARGE_BYTES = 1e6;

/**
 * Differs once a file has been written to, or any of a folder's but its images, or once other code would read them.
 * Null if none is large: those are read again, which is quick and surer.
 */
export async function stampIfLarge(location: string): Promise<string | null> {
  const files = [];
  if (!(await stat(location)).isDirectory()) files.push(location);
  else
    for await (const { path, problem } of walkFolder(location))
      if (!problem && !isImageName(path)) files.push(join(location, path));
  const stamped = async (file: string) => {
    const { size, mtimeMs, ctimeMs } = await stat(file);
    return { file, size, mtimeMs, ctimeMs };
  };
  const mains = await Promise.all(files.filter((file) => SELF_CONTAINED.test(file)).map(stamped));
  if (!mains.some(({ size }) => size > LARGE_BYTES)) return null;
  return keyOf(version, await Promise.all(files.map(stamped)));
}
