// Amazon SageMaker Ground Truth.
import { z } from 'zod';
import { count, someOf } from '../../common/messages/words';
import { type TaskName, NOTHING_HERE } from '../../domain/labels/task';
import { textsAmong, type Answer, type Answers, type Drawing } from '../answers/answers';
import { KEY_FIELD } from '../label-tables/headings';
import { markup } from '../reports/markup';
import { asJson, type Package, type Vendor } from './vendor';

const LABELING_JOBS: Record<TaskName, { type: string; classesInConsole: number }> = {
  classes: { type: 'an Image Classification (Single Label)', classesInConsole: 30 },
  tags: { type: 'an Image Classification (Multi-label)', classesInConsole: 50 },
  boxes: { type: 'a Bounding box', classesInConsole: 50 },
};

/** A worker has to choose some tag. */
function offered({ classes, task }: Package): string[] {
  return task.isSingle || task.hasBoxes ? classes : [...classes, NOTHING_HERE];
}

export const groundTruth: Vendor = {
  title: 'SageMaker Ground Truth',
  limits: { classLength: 256, images: 100_000, pixels: 100e6, bytes: 40e6 },
  address: { schemes: ['s3'], placeholder: 's3://YOUR-BUCKET/' },
  documents: (order) => ({
    'input.manifest': order.images
      .map(
        ({ file, key }) =>
          `${JSON.stringify({ 'source-ref': (order.address ?? '') + file, [KEY_FIELD]: key })}\n`,
      )
      .join(''),
    'labels.json': asJson({
      'document-version': '2018-11-28',
      labels: offered(order).map((label) => ({ label })),
    }),
  }),
  steps: (order) => [
    markup`Upload this folder to <code>${order.address}</code>, which <code>input.manifest</code> points to. The bucket needs CORS, and the job's region.`,
    markup`Create ${LABELING_JOBS[order.task.name].type} job with manual data setup, and <code>input.manifest</code> as its input.`,
    offered(order).length > LABELING_JOBS[order.task.name].classesInConsole
      ? markup`The console takes only ${LABELING_JOBS[order.task.name].classesInConsole} classes, so create it by the API, with <code>labels.json</code> as <code>LabelCategoryConfigS3Uri</code>.`
      : markup`Enter the classes below, exactly as they are written${offered(order).length > order.classes.length && `, and "${NOTHING_HERE}" for an image that none fits`}. For the API they are in <code>labels.json</code>.`,
    markup`Send back <code>manifests/output/output.manifest</code> from the job's output.`,
  ],
};

const Line = z.looseObject({ 'source-ref': z.string() });
const Metadata = z.object({
  'class-name': z.string().optional(),
  'class-map': z.record(z.string(), z.string()).optional(),
  'creation-date': z.string().default(''),
  type: z.string().default(''),
});
const Boxes = z.object({
  image_size: z.array(z.object({ width: z.number(), height: z.number() })).default([]),
  annotations: z.array(
    z.object({
      class_id: z.coerce.string(),
      left: z.number(),
      top: z.number(),
      width: z.number(),
      height: z.number(),
    }),
  ),
});

/** Its workers see an image as it is stored, whatever its EXIF says. */
function drawingIn(value: unknown, names: Record<string, string> = {}): Drawing | undefined {
  const { data } = Boxes.safeParse(value);
  const objects = data?.annotations.map(({ class_id: id, left: x, top: y, width, height }) => ({
    class: names[id] ?? id,
    box: { x, y, width, height },
  }));
  return objects && { objects, unit: 'pixels', size: data?.image_size.at(0), frame: 'stored' };
}

/** The job's creator names the verdicts. */
const FOUND_WRONG = /incorrect|wrong|reject|invalid|inaccurate|fail|\b(no|not|bad|false)\b/i;

/**
 * Its workers are merged already. Of chained jobs, the latest that labels counts, unless a later verification finds it
 * wrong. A line that no job has reached is no answer.
 */
export function readGroundTruth(lines: unknown[]): Answers | undefined {
  const { data } = z.array(Line).safeParse(lines);
  if (!data) return undefined;
  const refuted: string[] = [];
  const answers = data.flatMap((line): Answer | Answer[] => {
    const jobs = Object.entries(line)
      .flatMap(([name, value]) => {
        const metadata = name.endsWith('-metadata') && Metadata.safeParse(value).data;
        return metadata ? { ...metadata, result: line[name.replace(/-metadata$/, '')] } : [];
      })
      .sort((a, b) => a['creation-date'].localeCompare(b['creation-date']));
    const latest = jobs.findLast(({ type }) => !type.includes('verification'));
    if (!latest) return [];
    const isWrong = jobs.at(-1) !== latest && FOUND_WRONG.test(jobs.at(-1)?.['class-name'] ?? '');
    if (isWrong) refuted.push(line['source-ref']);
    const names = textsAmong(line['source-ref'], line[KEY_FIELD]);
    if (isWrong) return { names, classes: [] };
    const drawing = drawingIn(latest.result, latest['class-map']);
    if (drawing)
      return { names, classes: [], drawing, ...(drawing.objects.length === 0 && { isNothing: true }) };
    const classes = textsAmong(latest['class-name'], ...Object.values(latest['class-map'] ?? {}));
    return classes.length === 0 && Array.isArray(latest.result)
      ? { names, classes, isNothing: true }
      : { names, classes };
  });
  const warning = `A verification job found ${count(refuted.length, 'label')} wrong, which count as skips: ${someOf(refuted)}.`;
  return { format: 'a Ground Truth manifest', answers, warnings: refuted.length > 0 ? [warning] : [] };
}
