// What the columns of a table of labels may be called, the likeliest first.
import { isImageName } from '../../common/files/file-names';
import { KEY_FIELD, LABEL_HEADINGS, PATH_HEADINGS } from '../tables/headings';

export const KEY_HEADINGS = [KEY_FIELD, 'key'];
export const NAME_HEADINGS = [...PATH_HEADINGS, 'image url', 'url', ...KEY_HEADINGS];
export const CLASS_HEADINGS = [...LABEL_HEADINGS, 'choice', 'answer'];
/** In a table of boxes. Those of a box in a cell start with "box". */
export const BOX_CLASS_HEADINGS = ['box ', ''].flatMap((start) =>
  [
    ...CLASS_HEADINGS,
    ...[
      'category name',
      'object name',
      'object class',
      'object type',
      'predicted class',
      'pred class',
      'prediction',
    ],
    ...['name', 'object', 'type', 'classes', 'categories', 'class id', 'category id', 'label id', 'cls'],
  ].map((heading) => start + heading),
);
export const SCORE_HEADINGS = ['box ', '', 'detection ', 'pred '].flatMap((start) =>
  ['score', 'confidence', 'conf', 'probability', 'prob', 'scores', 'confidence score'].map(
    (heading) => start + heading,
  ),
);
export const ANNOTATOR_HEADINGS = ['annotator', 'worker id', 'labeler', 'rad id'];
export const SPLIT = /^(train(ing)?|test(ing)?|val(id(ation)?)?)$/i;
/** Tried on plain headings. */
export const NEVER_A_CLASS =
  /^(unnamed\d*|index|id|(annotation|task|image)id|width|height|size|split|subset|fold|price|cost|score|confidence|weight|notes?|remarks?|comments?|description|caption|text|agreement|leadtime|(created|updated)at|date(time)?|time(stamp)?|rootfolder|deleteflag|itemkey|key|annotator|workerid|labeler|labelsource|[xy](min|max)|suggested|photographer|author|licen[cs]e|.*url|crs)$/;

export function mostly<Value>(values: Value[], test: (value: Value) => boolean, share = 0.8): boolean {
  return values.length > 0 && values.filter(test).length >= share * values.length;
}

/** Whether a cell is the name or address of an image, whatever its column is called. */
export function namesImage(cell: string): boolean {
  return isImageName(cell.trim()) || (cell.includes('?') && isImageName(cell.split('?')[0]));
}
