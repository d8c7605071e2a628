// What a name says of a file, before it is opened.
import { extname } from 'node:path';
import { PROJECT_EXTENSION } from './paths';

const READABLE = /^\.(jpe?g|jpe|jfif|mpo|png|webp|gif|tiff?|bmp|dib|heic|heif|hif|avif|p[bgnp]m)$/i;
const UNREADABLE = /^\.(arw|cr[23]|dcm|dng|exr|j2k|jp2|jxl|nef|orf|pef|psd|raf|rw2|srw|svg|tga)$/i;
const CLIP = /^\.(mp4|m4v|mov|avi|mkv|webm|m2?ts|ts|mpe?g|wmv|asf|flv|3gp|ogv|mxf)$/i;
/** Notes, labels, features and sidecars, which nobody would take for pictures. */
const COMPANION =
  /^\.(txt|md|rst|csv|tsv|xlsx?|ods|jsonl?|ndjson|manifest|xml|xmp|aae|thm|ya?ml|names|data|labels|toml|ini|cfg|log|html?|db|ddb|tdb|npy|parquet|onnx|cache|py|ipynb|sh|[jpt][fg]w|prj|ovr)$/i;
const COMPANION_NAME = /^(readme|licen[cs]e|copying|notice|_SUCCESS)$/i;
/** Hidden files, and the bins, snapshots and thumbnails of macOS, Windows, Linux and the makers of NAS boxes. */
const CLUTTER =
  /^(\..*|__MACOSX|Network Trash Folder|Temporary Items|\$RECYCLE\.BIN|RECYCLER|System Volume Information|lost\+found|[#@](recycle|snapshots?)|@(eaDir|tmp|sharebin|sharesnap|Recently-Snapshot|Transcode|__thumb)|~snapsho?t|~\$.*)$/i;

/** `unreadable` is an image all the same. */
export function kindByName(name: string): 'image' | 'unreadable' | 'clip' | 'companion' | 'unknown' {
  const extension = extname(name);
  if (READABLE.test(extension)) return 'image';
  if (CLIP.test(extension)) return 'clip';
  if (UNREADABLE.test(extension)) return 'unreadable';
  return COMPANION.test(extension) || COMPANION_NAME.test(name) ? 'companion' : 'unknown';
}

export function isImageName(name: string): boolean {
  return ['image', 'unreadable'].includes(kindByName(name));
}

/** Of a file or a folder that is no part of the user's data. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name) || name.endsWith(PROJECT_EXTENSION);
}
