import { objectEditors } from '../../../renderer/editors/object-editors';
import type { TaskPage } from '../../../renderer/editors/task-page';
import { rules } from '../rules';
import { MaskEditor } from './MaskEditor';
import { MaskShapes } from './MaskShapes';

const object: [string, string] = ['mask', 'masks'];

export const page: TaskPage = {
  rules,
  Editor: MaskEditor,
  Overlay: MaskShapes,
  ...objectEditors(...object),
  keys: [
    ['1 … 0', 'the class of the next mask, or of one that you have chosen'],
    ['C, D, E, P', 'click, brush, eraser or polygon'],
    ['Alt and a click', 'choose a mask'],
    ['[, ]', 'a smaller or a larger brush'],
    ['N, Delete', 'start the next mask, or delete this one'],
  ],
  words: { addFolder: 'Add a dataset', object },
};
