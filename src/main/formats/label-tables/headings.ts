// What the columns of a table of labels may be called, the likeliest first.
import { isImageName } from '../../common/files/file-names';
import { LABEL_HEADERS } from '../tables/label-headers';
import { PATH_HEADERS } from '../tables/path-headers';

export const KEY_FIELD = 'item_key';
export const KEY_HEADINGS = [KEY_FIELD, 'key', `Input.${KEY_FIELD}`];
export const NAME_HEADINGS = [
  ...PATH_HEADERS,
  'image url',
  'url',
  'Input.image_url',
  /^input.*(url|image|file)/,
  ...KEY_HEADINGS,
];
export const FOLDER_HEADINGS = [
  'relative path',
  'subfolder',
  'folder',
  'directory',
  'dir',
  'folder name',
  'path',
  'file path',
];
export const CLASS_HEADINGS = [...LABEL_HEADERS, 'choice', /^answer.*label$/, /^answer/];
export const ANNOTATOR_HEADINGS = ['annotator', 'worker id', 'labeler'];
export const STATUS_HEADINGS = ['assignment status'];
/** Tried on plain headings. */
export const NEVER_A_CLASS =
  /^(unnamed\d*|index|id|(annotation|task|image|hit|assignment)id|width|height|size|split|subset|fold|price|cost|score|confidence|weight|notes?|comments?|description|caption|text|agreement|leadtime|(created|updated)at|date(time)?|time(stamp)?|rootfolder|deleteflag|itemkey|key|annotator|workerid|labeler|labelsource|[xy](min|max)|suggested)$/;

/** Whether a cell is the name or address of an image, whatever its column is called. */
export function namesImage(cell: string): boolean {
  return isImageName(cell.trim()) || (cell.includes('?') && isImageName(cell.split('?')[0]));
}
