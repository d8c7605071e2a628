import { z } from 'zod';
import { UserError } from '../../common/messages/errors';
import type { ParsedDocument } from '../files/document';
import { tagged, type Answers } from './answers';

const Name = z.union([z.int(), z.string()]);
const Label = z.union([Name, z.object({ label: Name.nullable() }).transform(({ label }) => label), z.null()]);
const Dataset = z.object({
  classes: z.array(z.string()).nullish(),
  labels: z.record(z.string(), z.union([z.array(Label), Label.transform((label) => [label])])),
});

/** The `labels.json` of a FiftyOneImageClassificationDataset. Its names are paths under `data/`, with no extension. */
export function readFiftyOne({ json }: ParsedDocument): Answers | undefined {
  const { data } = Dataset.safeParse(json?.[0]);
  if (!data) return undefined;
  function classOf(label: string | number): string {
    const name = typeof label === 'number' && data?.classes ? data.classes[label] : String(label);
    if (name === undefined)
      throw new UserError(`The dataset uses class number ${label}, which its list of classes lacks.`);
    return name;
  }
  const answers = Object.entries(data.labels).map(([name, labels]) => ({
    names: [name],
    label: tagged(labels.filter((label) => label !== null).map(classOf)),
  }));
  return { format: 'a FiftyOne dataset', answers, listsAll: 'tool' };
}
