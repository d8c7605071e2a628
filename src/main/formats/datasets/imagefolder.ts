// A dataset as Hugging Face's `datasets` loads it.
import { groups } from 'd3-array';
import { pathCell, toCsv } from '../tables/csv';
import { SOURCE_HEADING } from '../tables/headings';
import { COMMON_IMAGES, type DatasetImage } from './dataset';

export const HUGGING_FACE = { opens: [...COMMON_IMAGES, 'gif', 'pbm', 'pgm', 'ppm'], needsUpright: false };

export function tableOf(images: DatasetImage[], cellOf: (tags: string[]) => string): string {
  return toCsv(
    ['file', 'split', 'path', 'label', SOURCE_HEADING],
    images.map(({ file, split, path, label, authority }) => [
      file,
      split,
      pathCell(path),
      cellOf(label.tags),
      authority,
    ]),
  );
}

export function metadataOf(
  images: DatasetImage[],
  fieldsOf: (tags: string[]) => object,
): Record<string, string> {
  const lineOf = ({ file, split, label, authority }: DatasetImage): string =>
    `${JSON.stringify({ file_name: file.slice(split.length + 1), ...fieldsOf(label.tags), [SOURCE_HEADING]: authority })}\n`;
  const splits = groups(
    images.filter(({ file }) => file),
    ({ split }) => split,
  );
  return Object.fromEntries(
    splits.map(([split, own]) => [`${split}/metadata.jsonl`, own.map(lineOf).join('')]),
  );
}
