// SpeciesNet's output: a detector's boxes, a classifier's guesses at the whole image, and what the two come to together.
import { z } from 'zod';
import { IN_SHARES } from '../boxes/place';
import { boxAt } from '../boxes/shapes';
import { faultyRecord, hasKeys, type Predicted, type RecordFormat } from './predicted';
import { speciesOrWider, type IsClass } from './species';

/** Any of its three steps may have been run alone, or may have failed. */
const ImageRecord = z.object({
  filepath: z.string(),
  failures: z.array(z.string()).nullish(),
  detections: z
    .array(z.object({ label: z.string(), conf: z.number(), bbox: z.array(z.number()).length(4) }))
    .nullish(),
  classifications: z.object({ classes: z.array(z.string()), scores: z.array(z.number()) }).nullish(),
  prediction: z.string().nullish(),
  prediction_score: z.number().nullish(),
});

const UNKNOWN = 'no cv result';
const NO_ANIMAL = [UNKNOWN, 'blank', 'human', 'vehicle'];

export const speciesNet: RecordFormat = {
  title: 'SpeciesNet JSON',
  key: 'predictions',
  nameKey: 'filepath',
  owns: (record) => hasKeys(record, 'filepath'),
  reader: () => ({ start: (_, isClass) => ({ entriesOf: (record) => [entryOf(record, isClass)] }) }),
};

/** A label is an id, five ranks and a common name, with semicolons between. */
function nameOf(label: string): string {
  return label.split(';').findLast(Boolean) ?? label;
}

function entryOf(record: unknown, isClass: IsClass): Predicted {
  const { data, error } = ImageRecord.safeParse(record);
  if (!data) return faultyRecord(record, 'filepath', error);
  const { filepath, failures, detections, classifications, prediction, prediction_score: sureness } = data;
  if (!detections && !classifications)
    return {
      names: [filepath],
      unread: `The model failed on it (${failures?.join(', ') ?? 'no cause given'}).`,
    };

  const guesses = (classifications?.classes ?? []).map((label, place): [string, number] => [
    nameOf(label),
    classifications?.scores[place] ?? 0,
  ]);
  // The last step may have rolled a species up to its family, or ruled it out for the country. That stays on top.
  const final = prediction && nameOf(prediction) !== UNKNOWN ? nameOf(prediction) : undefined;
  const top = sureness ?? 1;
  const scores: typeof guesses = final
    ? [[final, top], ...guesses.filter(([name, chance]) => name !== final && chance <= top)]
    : guesses;
  if (!detections) return { names: [filepath], scores };

  const species = (prediction ? final : guesses.at(0)?.[0]) ?? UNKNOWN;
  const objects = detections.map(({ label, conf: score, bbox }) => ({
    ...boxAt(
      label === 'animal' && !NO_ANIMAL.includes(species) ? speciesOrWider(species, label, isClass) : label,
      bbox,
    ),
    score,
  }));
  return { names: [filepath], objects, canvas: IN_SHARES, scores: scores.length > 0 ? scores : undefined };
}
