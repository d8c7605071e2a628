// Amazon SageMaker Ground Truth.
import { z } from 'zod';
import { count, someOf } from '../../common/messages/words';
import { NOTHING, tagged, textsAmong, type Answer, type Answers } from '../answers/answers';
import type { ParsedDocument } from '../files/document';
import { markup } from '../reports/markup';
import { KEY_FIELD } from '../tables/headings';
import { asJson, type Vendor } from './vendor';

export const groundTruth: Vendor = {
  title: 'SageMaker Ground Truth',
  caution: 'Ground Truth takes no new customers. Choose it only if your AWS account uses it already.',
  serves: (task) => task.groundTruth !== undefined,
  takesPrelabels: () => false,
  limits: { classLength: 256, images: 100_000, pixels: 100e6, bytes: 40e6 },
  address: { schemes: ['s3'], placeholder: 's3://YOUR-BUCKET/' },
  documents: ({ images, classes, task, address = '' }) => ({
    'input.manifest': images
      .map(({ file, key }) => `${JSON.stringify({ 'source-ref': address + file, [KEY_FIELD]: key })}\n`)
      .join(''),
    'labels.json': asJson({
      'document-version': '2018-11-28',
      labels: classes.concat(task.groundTruth?.noneFits ?? []).map((label) => ({ label })),
    }),
  }),
  steps({ classes, task, address }) {
    const { jobType, classesInConsole = 0, noneFits } = task.groundTruth ?? {};
    return [
      markup`Upload this folder to <code>${address}</code>, which <code>input.manifest</code> points to. The bucket needs CORS, and the job's region.`,
      markup`Create ${jobType} job with manual data setup, and <code>input.manifest</code> as its input.`,
      classes.concat(noneFits ?? []).length > classesInConsole
        ? markup`The console takes only ${classesInConsole} classes, so create it by the API, with <code>labels.json</code> as <code>LabelCategoryConfigS3Uri</code>.`
        : markup`Enter the classes below, exactly as they are written${noneFits && `, and "${noneFits}" for an image that none fits`}. For the API they are in <code>labels.json</code>.`,
      markup`Send back <code>manifests/output/output.manifest</code> from the job's output.`,
    ];
  },
};

const Line = z.looseObject({ 'source-ref': z.string() });
const Metadata = z.object({
  'class-name': z.string().optional(),
  'class-map': z.record(z.string(), z.string()).optional(),
  'creation-date': z.string().default(''),
  type: z.string().default(''),
});
const Size = z.object({ width: z.number(), height: z.number() });
const Boxes = z.object({
  image_size: z.array(Size).default([]),
  annotations: z.array(Size.extend({ class_id: z.coerce.string(), left: z.number(), top: z.number() })),
});

function marksOf(
  result: unknown,
  job: z.infer<typeof Metadata>,
): Pick<Answer, 'label' | 'canvas' | 'unread'> {
  const [{ data }, names] = [Boxes.safeParse(result), job['class-map'] ?? {}];
  if (!data) {
    // A job of masks or of frames names the file that has them, and a custom job writes what it likes.
    const isDrawn = [result]
      .flat()
      .some((part) => part instanceof Object || String(part).startsWith('s3://'));
    if (isDrawn && job['class-name'] === undefined)
      return {
        unread: `It has the result of a job of the kind "${job.type || 'custom'}", which cannot be read as boxes or classes.`,
      };
    const label = tagged(textsAmong(job['class-name'], ...Object.values(names)));
    return { label: label ?? (Array.isArray(result) ? NOTHING : undefined) };
  }
  const objects = data.annotations.map(({ class_id: id, left: x, top: y, width, height }) => ({
    class: names[id] ?? id,
    box: { x, y, width, height },
  }));
  // Its workers see an image as it is stored, whatever its EXIF says.
  return {
    label: { tags: [], objects },
    canvas: { unit: 'pixels', size: data.image_size.at(0), seenAs: 'stored' },
  };
}

/** The job's creator names the verdicts. */
const FOUND_WRONG = /incorrect|wrong|reject|invalid|inaccurate|fail|\b(no|not|bad|false)\b/i;

/**
 * Its workers are merged already. Of chained jobs, the latest that labels counts, unless a later verification finds it
 * wrong. A line that no job has reached is no answer.
 */
export function readGroundTruth({ json }: ParsedDocument): Answers | undefined {
  const { data } = z.array(Line).safeParse(json?.flat());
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
    return isWrong ? { names } : { names, ...marksOf(latest.result, latest) };
  });
  const warning = `A verification job found ${count(refuted.length, 'label')} wrong, which count as skips: ${someOf(refuted)}.`;
  return { format: 'a Ground Truth manifest', answers, warnings: refuted.length > 0 ? [warning] : [] };
}
