import type { TaskRules } from './rules';

/** For the tasks whose labels can be the names of folders. */
export const CLASS_FOLDER_WORDS: TaskRules['words'] = {
  unlabeledInFolder: 'It is not in a class folder, and no file here labels it.',
  emptyFolder:
    "has no class folders with images, and no file that labels them. Put each class's images in a folder named after it.",
};
