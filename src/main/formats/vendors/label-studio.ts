import { rollups } from 'd3-array';
import { z } from 'zod';
import { textsAmong } from '../answers';
import { choicesIn } from '../label-tables/choices';
import { gridOfRecords, type Grid } from '../label-tables/grids';
import { KEY_FIELD, namesImage } from '../label-tables/headings';
import { markup, type Markup } from '../markup';
import { asJson, type Vendor } from './vendor';

const LOCAL_FILES = '/data/local-files/?d=';
const CLASSES_WORTH_A_SEARCH = 12;

export const labelStudio: Vendor = {
  title: 'Label Studio',
  takesGuesses: true,
  limits: { images: 250_000 },
  address: { schemes: ['https', 'http', 's3', 'gs', 'azure-blob'] },
  documents: ({ images, classes, address = LOCAL_FILES }) => ({
    'tasks.json': asJson(
      images.map(({ file, key, guess }) => ({
        data: { image: address + file, [KEY_FIELD]: key },
        predictions: guess === undefined ? undefined : [predictionOf(guess)],
      })),
    ),
    'config.xml': markup`<View>
  <Image name="image" value="$image"/>
${classes.length > CLASSES_WORTH_A_SEARCH && markup`  <Filter name="find" toName="label" minlength="0"/>\n`}  <Choices name="label" toName="image" choice="single">
${classes.map(choice)}  </Choices>
</View>
`.text,
  }),
  steps: ({ address }) => [
    address
      ? markup`Upload this folder so that <code>images</code> lies under <code>${address}</code>.`
      : markup`Start Label Studio with <code>LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED=true</code>, and with <code>LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT</code> set to this folder's full path.`,
    markup`Create a project. Under Labeling Setup, choose a custom template and paste <code>config.xml</code>.`,
    ...(address
      ? []
      : [
          markup`Under Settings and Cloud Storage, add a Local Files source with the full path of <code>images</code>. Save it, and do not sync it.`,
        ]),
    markup`Import <code>tasks.json</code>, and label. Skip an image if you cannot tell.`,
    markup`Export as JSON, and send that file back. CSV and JSON-MIN work too, but leave out the skips.`,
  ],
};

function predictionOf(name: string): object {
  return {
    model_version: 'labelpick',
    result: [{ from_name: 'label', to_name: 'image', type: 'choices', value: { choices: [name] } }],
  };
}

/** A dollar sign would be read as a task's field, so a look-alike is shown. The alias is what comes back. */
function choice(name: string): Markup {
  return markup`    <Choice value="${name.replaceAll('$', '＄')}"${name.includes('$') && markup` alias="${name}"`}/>\n`;
}

const Fields = z.record(z.string(), z.unknown());
const Person = z
  .union([z.number(), z.string(), z.object({ id: z.number() }).transform(({ id }) => id)])
  .nullish()
  .catch(null);
const Annotation = z.object({
  completed_by: Person,
  was_cancelled: z.boolean().nullish(),
  result: z
    .array(z.object({ from_name: z.string().default('label'), value: z.unknown().optional() }))
    .nullish(),
});
const Task = z.union([
  z.object({
    data: Fields,
    annotations: z.array(Annotation).optional(),
    completions: z.array(Annotation).optional(),
  }),
  // As a target storage has them, a file for each annotation.
  Annotation.extend({ task: z.object({ data: Fields }) }).transform(({ task: { data }, ...own }) => ({
    data,
    annotations: [own],
    completions: undefined,
  })),
]);

/** The full export, with a row for each annotation and a column for each question. Predictions and drafts are not answers. */
export function gridOfTasks(values: unknown[]): Grid | undefined {
  const { data: tasks } = z.array(Task).safeParse(values);
  const records = tasks?.flatMap(({ data, annotations, completions }) =>
    (annotations ?? completions ?? []).map(({ completed_by, was_cancelled, result }) => {
      const chosen = (was_cancelled ? [] : (result ?? [])).filter(({ value }) => choicesIn(value));
      const questions = rollups(
        chosen,
        (own) => own.flatMap(({ value }) => choicesIn(value) ?? []),
        ({ from_name }) => from_name,
      );
      return { ...Object.fromEntries(questions), ...namesIn(data), annotator: completed_by };
    }),
  );
  if (!records) return undefined;
  const isAllSkips = records.every((record) =>
    Object.keys(record).every((name) => ['image', KEY_FIELD, 'annotator'].includes(name)),
  );
  return gridOfRecords(
    isAllSkips ? records.map((record) => ({ ...record, label: '' })) : records,
    'Label Studio JSON',
  );
}

function namesIn(data: Record<string, unknown>): Record<string, unknown> {
  const image =
    data.image ??
    data.img ??
    data.url ??
    data.path ??
    data.file ??
    textsAmong(...Object.values(data)).find(namesImage);
  return { image, ...(KEY_FIELD in data && { [KEY_FIELD]: data[KEY_FIELD] }) };
}
