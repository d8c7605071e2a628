import { objectEditors } from '../../../renderer/editors/object-editors';
import type { TaskPage } from '../../../renderer/editors/task-page';
import { rules } from '../rules';
import { BoxEditor } from './BoxEditor';
import { BoxShapes } from './BoxShapes';

const object: [string, string] = ['box', 'boxes'];

export const page: TaskPage = {
  rules,
  Editor: BoxEditor,
  Overlay: BoxShapes,
  ...objectEditors(...object),
  keys: [
    ['1 … 0', 'the class of the next box, or of one that you have clicked'],
    ['N, Delete', 'add or delete a box'],
  ],
  words: { addFolder: 'Add a dataset', object },
};
