import { posix } from 'node:path';
import { group, max, rollups, sort } from 'd3-array';
import { taskOf } from '../../../../tasks';
import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/messages/errors';
import { count, firstOf } from '../../../common/messages/words';
import type { Item } from '../../../domain/items/item';
import type { Prediction } from '../../../domain/labels/prediction';
import { textOf } from '../../../domain/values/message';
import { leftOutOf } from '../../../formats/answers/answers';
import { placeDrawing } from '../../../formats/boxes/place';
import type { Predicted } from '../../../formats/predictions/predicted';
import { readPredictions } from '../../../formats/predictions/read-predictions';
import { onPoolFrames } from '../../../sources/clips/pool-frames';
import { identifier } from '../../../sources/identify';
import { catalogueItems } from '../../../store/catalogue';
import { classNumbers } from '../../../store/class-numbers';
import type { Database } from '../../../store/database';
import { keyMaker, keysIn } from '../../../store/export-keys';
import { presentInPool } from '../../../store/items';
import { labelFiles } from '../../../store/label-sources';
import { sentPicks } from '../../../store/picks';
import type { StoredPredictionSource } from '../../../store/predictions';
import type { Project } from '../../../store/project';
import { requirePoolSources } from '../../../store/sources';
import { currentClasses } from '../../send/class-numbers';

/** What is less likely says nothing that selection could use. */
const KEPT = { leastChance: 0.05, fewestScores: 2, mostBoxes: 300 };
const DECIMALS = 5;

/** Reads a model's output, and finds the image of each entry. Each prediction comes as JSON. */
export async function matchPredictions(
  project: Project,
  { location }: { location: string },
  work: Work,
): Promise<{ source: StoredPredictionSource; predictions: [number, string][] }> {
  work.stage('Reading the predictions');
  const { db } = project;
  requirePoolSources(db);
  const read = await readPredictions(location, taskOf(db).formats, {
    labels: labelFiles(db).map((file) => file.location),
    exported: currentClasses(db, classNumbers(db)),
  });
  const [items, all] = [presentInPool(db), catalogueItems(db)];
  const { entries, unused: between } = await onPoolFrames(project, read.entries, () => items, work);
  const identify = identifier(exportKeysAmong(entries, all, db), items);
  const byId = new Map(items.concat(all).map((item) => [item.id, item]));
  // COCO's ids are its files' names without their leading zeros.
  const numbered = once(() => group(items, ({ path }) => posix.parse(path).name.replace(/^0+(?=\d)/, '')));

  const [found, unread] = [new Map<number, string>(), new Set<number>()];
  const unused = leftOutOf(entries, between.concat(read.unused ?? []));
  for (const entry of entries) {
    const identity = identify(entry);
    const [namesake, another] =
      'id' in identity
        ? [byId.get(identity.id)]
        : (numbered().get(entry.names[0]) ?? [byId.get(entry.itemId ?? 0)]);
    if (entry.unread) {
      if (namesake) unread.add(namesake.id);
      continue;
    }
    const prediction = namesake && !another ? predictionOf(entry, namesake) : identity;
    if ('reason' in prediction) unused.push({ path: entry.names[0], reason: prediction.reason });
    else if (namesake)
      found.set(
        namesake.id,
        JSON.stringify(prediction, (_, value: unknown) =>
          typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : value,
        ),
      );
  }

  for (const id of unread) found.delete(id);
  const example = firstOf(unused);
  if (found.size === 0)
    throw new UserError(`No prediction in ${location} matches an image of the pool.${example}`);
  const { format, details = [], warnings = [] } = read;
  const predictions = [...found];
  return {
    predictions,
    source: {
      location,
      readAs: [format, ...details].join(', '),
      images: found.size,
      warnings: [
        ...warnings.map((warning) => `${location}: ${textOf(warning)}`),
        ...(example
          ? [`${count(unused.length, 'prediction')} of ${location} could not be used.${example}`]
          : []),
      ],
      content: keyOf(predictions),
    },
  };
}

/** A model that has run on one of our exports names the images by their keys. */
function exportKeysAmong(entries: Predicted[], items: Item[], db: Database): Map<string, number> {
  if (keysIn(entries.flatMap(({ names }) => names)).length === 0) return new Map();
  const maker = keyMaker(db);
  return new Map([
    ...sentPicks(db).map(({ key, itemId }) => [key, itemId] as const),
    ...items.map((item) => [maker.forItem(item), item.id] as const),
  ]);
}

function predictionOf(
  { scores = [], doubt, objects = [], canvas }: Predicted,
  item: Item,
): Prediction | { reason: string } {
  const likeliest = (all: Prediction['scores']): Prediction['scores'] =>
    sort(all, ([, chance]) => -chance).filter(
      ([, chance], place) => place < KEPT.fewestScores || chance >= KEPT.leastChance,
    );
  if (!canvas) return { scores: likeliest(scores), doubt };

  const best = sort(
    objects.flatMap(({ class: name, box, score = 1 }) =>
      score >= KEPT.leastChance ? { class: name, box, score } : [],
    ),
    ({ score }) => -score,
  ).slice(0, KEPT.mostBoxes);
  const placed = placeDrawing({ objects: best, canvas }, item);
  if ('reason' in placed) return placed;
  const byClass = rollups(
    placed.objects,
    (own) => max(own, ({ score }) => score) ?? 0,
    (object) => object.class,
  );
  return { scores: likeliest(byClass), objects: placed.objects };
}
