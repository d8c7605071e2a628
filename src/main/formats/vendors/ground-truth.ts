// Amazon SageMaker Ground Truth.
import { z } from 'zod';
import { count, someOf } from '../../common/words';
import { textsAmong, type Answers } from '../answers';
import { KEY_FIELD } from '../label-tables/headings';
import { markup } from '../markup';
import { asJson, type Vendor } from './vendor';

const CLASSES_IN_CONSOLE = 30;

export const groundTruth: Vendor = {
  title: 'SageMaker Ground Truth',
  limits: { classLength: 256, images: 100_000, pixels: 100e6, bytes: 40e6 },
  address: { schemes: ['s3'], placeholder: 's3://YOUR-BUCKET/' },
  documents: ({ images, classes, address = '' }) => ({
    'input.manifest': images
      .map(({ file, key }) => `${JSON.stringify({ 'source-ref': address + file, [KEY_FIELD]: key })}\n`)
      .join(''),
    'labels.json': asJson({ 'document-version': '2018-11-28', labels: classes.map((label) => ({ label })) }),
  }),
  steps: ({ classes, address }) => [
    markup`Upload this folder to <code>${address}</code>, which <code>input.manifest</code> points to. The bucket needs CORS, and the job's region.`,
    markup`Create an Image Classification (Single Label) job with manual data setup, and <code>input.manifest</code> as its input.`,
    classes.length > CLASSES_IN_CONSOLE
      ? markup`The console takes only ${CLASSES_IN_CONSOLE} classes, so create it by the API, with <code>labels.json</code> as <code>LabelCategoryConfigS3Uri</code>.`
      : markup`Enter the classes below, exactly as they are written. For the API they are in <code>labels.json</code>.`,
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
  const answers = data.flatMap((line) => {
    const jobs = Object.entries(line)
      .flatMap(([name, value]) => (name.endsWith('-metadata') && Metadata.safeParse(value).data) || [])
      .sort((a, b) => a['creation-date'].localeCompare(b['creation-date']));
    const latest = jobs.findLast(({ type }) => !type.includes('verification'));
    if (!latest) return [];
    const isWrong = jobs.at(-1) !== latest && FOUND_WRONG.test(jobs.at(-1)?.['class-name'] ?? '');
    if (isWrong) refuted.push(line['source-ref']);
    return {
      names: textsAmong(line['source-ref'], line[KEY_FIELD]),
      classes: isWrong ? [] : textsAmong(latest['class-name'], ...Object.values(latest['class-map'] ?? {})),
    };
  });
  const warning = `A verification job found ${count(refuted.length, 'label')} wrong, which count as skips: ${someOf(refuted)}.`;
  return { format: 'a Ground Truth manifest', answers, warnings: refuted.length > 0 ? [warning] : [] };
}
