// Folders of labels, for readers that never open an image.
import { join } from 'node:path';
import { readForTask } from '../../src/main/app/labels/read-for-task';
import { isImageName } from '../../src/main/common/files/file-names';
import { leftOutOf } from '../../src/main/formats/answers/answers';
import { newFolder, write } from './files';

/** `images` are paths, with spaces between. A file's content is text, or else a value to write as JSON. */
export function treeOf(images, files = {}) {
  const folder = join(newFolder(), 'set');
  for (const path of images.split(' ').filter(isImageName)) write(join(folder, path), 'image');
  for (const [path, content] of Object.entries(files))
    write(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  return folder;
}

/** As the owner's own labels. `labels` has each image's classes, and `notes` all that is left out or warned of. */
export async function readTree(location, hints = {}) {
  const read = await readForTask(location, { unmarkedEmpty: true, ...hints });
  const labeled = read.answers.filter(({ label }) => label);
  const classesOf = ({ tags, objects }) => [...tags, ...objects.map((object) => object.class)].join();
  const leftOut = leftOutOf(read.answers, read.unused).map(({ path, reason }) => `${path}: ${reason}`);
  return {
    ...read,
    labels: Object.fromEntries(labeled.map(({ names, label }) => [names[0], classesOf(label)])),
    notes: [...leftOut, ...read.warnings.map((warning) => warning.text ?? warning)],
  };
}
