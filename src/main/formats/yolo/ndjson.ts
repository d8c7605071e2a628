// Ultralytics' dataset in one file: a line about the whole, and then a line for each image, with the rows of its text file.
import { z } from 'zod';
import { drawn, tagged, type Answer, type Answers } from '../answers/answers';
import { IN_SHARES } from '../boxes/place';
import { boxAround } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';
import { boxAbout } from './rows';

const Dataset = z.object({
  type: z.literal('dataset'),
  task: z.string().default('detect'),
  class_names: z.record(z.string(), z.string()).default({}),
});
const Image = z.object({ file: z.string(), annotations: z.record(z.string(), z.unknown()).nullish() });
const Rows = z.array(z.array(z.number()).min(5));
const Numbers = z.array(z.int());

const IS_OUTLINE: Partial<Record<string, boolean>> = { boxes: false, pose: false, segments: true, obb: true };

export function readYoloNdjson({ json }: ParsedDocument): Answers | undefined {
  const { data: dataset } = Dataset.safeParse(json?.[0]);
  if (!json || !dataset) return undefined;
  const nameOf = (number: number): string => dataset.class_names[number] ?? String(number);
  const unused: Answers['unused'] = [];
  const answers = json.slice(1).flatMap((line, place): Answer | [] => {
    const { data: image } = Image.safeParse(line);
    if (!image) unused.push({ what: `line ${place + 2}`, reason: 'It names no image.' });
    if (!image) return [];
    const names = [image.file];
    const { classification = [], ...shapes } = image.annotations ?? {};
    if (dataset.task === 'classify')
      return { names, label: tagged((Numbers.safeParse(classification).data ?? []).map(nameOf)) };
    const objects = [];
    for (const [kind, rows] of Object.entries(shapes)) {
      const { data } = Rows.safeParse(rows);
      if (!data || IS_OUTLINE[kind] === undefined)
        return { names, canvas: IN_SHARES, unread: `Its "${kind}" cannot be read as boxes.` };
      for (const [number, ...values] of data)
        objects.push(
          IS_OUTLINE[kind] ? boxAround(nameOf(number), [values]) : boxAbout(nameOf(number), values),
        );
    }
    return { names, ...drawn(objects, IN_SHARES) };
  });
  return { format: 'Ultralytics NDJSON', answers, unused };
}
