import { z } from 'zod';
import { textsAmong, type Answer, type Answers } from '../answers';
import { LABEL_HEADERS } from '../label-headers';
import { markup, type Markup } from '../markup';
import { KEY_FIELD } from './sheet';
import { asJson, type Vendor } from './vendor';

const LOCAL_FILES = '/data/local-files/?d=';
const CLASSES_WORTH_A_SEARCH = 12;

export const labelStudio: Vendor = {
  title: 'Label Studio',
  limits: { images: 250_000 },
  address: { schemes: ['https', 'http', 's3', 'gs', 'azure-blob'] },
  documents: ({ images, classes, address = LOCAL_FILES }) => ({
    'tasks.json': asJson(
      images.map(({ file, key }) => ({ data: { image: address + file, [KEY_FIELD]: key } })),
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

/** A dollar sign would be read as a task's field, so a look-alike is shown. The alias is what comes back. */
function choice(name: string): Markup {
  return markup`    <Choice value="${name.replaceAll('$', '＄')}"${name.includes('$') && markup` alias="${name}"`}/>\n`;
}

const Fields = z.record(z.string(), z.unknown());
const Person = z
  .union([z.number(), z.string(), z.object({ id: z.number() }).transform(({ id }) => id)])
  .nullish()
  .catch(null);
const Choices = z.object({
  choices: z.array(z.string()).optional(),
  taxonomy: z.array(z.array(z.string())).optional(),
});
const Annotations = z.array(
  z.object({
    completed_by: Person,
    was_cancelled: z.boolean().nullish(),
    result: z.array(z.object({ value: Choices.optional() })).nullish(),
  }),
);
const Task = z.object({
  data: Fields,
  annotations: Annotations.optional(),
  completions: Annotations.optional(),
});

/** The full export, or JSON-MIN. Predictions and drafts are not answers. */
export function readLabelStudio(json: unknown): Answers | undefined {
  const { data: tasks } = z.array(Task).safeParse(json);
  if (tasks) return { format: 'Label Studio JSON', answers: tasks.flatMap(answersTo) };

  const { data: records } = z.array(Fields).safeParse(json);
  const control = [...LABEL_HEADERS, 'choice'].find((name) => records?.some((record) => name in record));
  if (!records || !control) return undefined;
  const answers = records.map((record) => ({
    names: namesIn(record),
    classes: Choices.safeParse(record[control]).data?.choices ?? textsAmong(record[control]),
    annotator: Person.parse(record.annotator)?.toString(),
  }));
  return { format: 'Label Studio JSON-MIN', answers };
}

function answersTo({ data, annotations, completions }: z.infer<typeof Task>): Answer[] {
  return (annotations ?? completions ?? []).map(({ completed_by, was_cancelled, result }) => ({
    names: namesIn(data),
    classes: was_cancelled
      ? []
      : (result ?? []).flatMap(
          ({ value }) => value?.choices ?? value?.taxonomy?.flatMap((path) => path.slice(-1)) ?? [],
        ),
    annotator: completed_by?.toString(),
  }));
}

function namesIn(fields: Record<string, unknown>): string[] {
  return textsAmong(
    fields.image ?? fields.img ?? fields.url ?? fields.path ?? fields.file,
    fields[KEY_FIELD],
  );
}
