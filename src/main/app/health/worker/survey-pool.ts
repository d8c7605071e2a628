import { max } from 'd3-array';
import { taskOf } from '../../../../tasks';
import { trainingLabels } from '../../../../tasks/training-labels';
import { guessClasses } from '../../../analysis/survey/guesses';
import { faultThresholds, imageScores, sketchDirections } from '../../../analysis/survey/image-scores';
import { groupsAt } from '../../../analysis/survey/linkage';
import { studyStructure } from '../../../analysis/survey/structure';
import { countBy } from '../../../common/collections/count-by';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { startBackend } from '../../../compute/backend/start';
import { IMAGE_FAULTS, isFlagged } from '../../../domain/items/findings';
import type { Item } from '../../../domain/items/item';
import { NOTHING_HERE } from '../../../domain/labels/task';
import { withEmptyAsClass } from '../../../learning/examples/examples';
import { canLearn } from '../../../selection/labels';
import { featuresOf, featureSource } from '../../../sources/features/item-features';
import { factsOf } from '../../../sources/reading/image-facts';
import { catalogueItems } from '../../../store/catalogue';
import type { Project } from '../../../store/project';
import { NO_FOLDER } from '../../../store/sources';
import type { Guesswork, Inspection } from '../survey';

/** Part of the cache's keys. Raise it when the same items would give another survey. */
const VERSION = 2;
const GUESSING_VERSION = 2;
const SEED = 0;

/** Sees that the cache has a survey of the items and labels as they are. Returns the key of its inspection. */
export async function surveyPool(project: Project, _: object, work: Work): Promise<string> {
  work.stage('Starting');
  const backend = await startBackend();
  const { db, cache } = project;
  const [items, labels] = db.transaction(() => [catalogueItems(db), trainingLabels(db)] as const)();
  const { choice } = featureSource(db, work);
  const key = keyOf(
    VERSION,
    choice,
    backend.name,
    items.map(({ id, hash }) => `${id} ${hash}`),
  );
  const inspection = await cache.rememberLatest('inspection', key, () => inspect(project, items, work));

  const rows = labels.items.map(({ id }) => inspection.rowOfId[id]);
  const { targets, classCount } = withEmptyAsClass({ ...labels, classCount: labels.names.length });
  const [task, names] = [taskOf(db), [...labels.names, NOTHING_HERE].slice(0, classCount)];
  await cache.rememberLatest(
    'guesses',
    keyOf(key, GUESSING_VERSION, task.name, rows, names, targets),
    async (): Promise<Guesswork> => {
      const inputs = {
        fitHead: (await task.learner()).fitHead,
        coordinates: inspection.coordinates,
        labels: { rows, targets, classCount },
        presence: presenceOf(inspection),
      };
      return {
        inspection: key,
        classes: names,
        guesses: canLearn(targets) ? await guessClasses(inputs, SEED, work) : undefined,
      };
    },
  );
  return key;
}

async function inspect(project: Project, byHash: Item[], work: Work): Promise<Inspection> {
  const rowOfId = new Int32Array((max(byHash, ({ id }) => id) ?? 0) + 1).fill(-1);
  const distinct: Item[] = [];
  const files: number[] = [];
  for (const item of byHash) {
    if (distinct.at(-1)?.hash !== item.hash) files[distinct.push(item) - 1] = 0;
    files[(rowOfId[item.id] = distinct.length - 1)]++;
  }

  const features = await featuresOf(distinct, featureSource(project.db, work).source, project, work);
  work.stage('Judging image quality');
  const facts = distinct.every(({ folder }) => folder !== NO_FOLDER)
    ? await factsOf(distinct, project, work)
    : undefined;
  const structure = await studyStructure(features, facts && sketchDirections(facts), SEED, work);
  const scores = facts ? { ...imageScores(facts), exactDuplicates: Float32Array.from(files) } : {};
  return { ...structure, rowOfId, scores, usual: { ...structure.usual, ...faultThresholds(scores) } };
}

/** Flawed images look alike and unlike the labels, and would pass for a class of their own. */
function presenceOf({ linkage, usual, scores }: Inspection): Float32Array {
  const isFlawed = (row: number): boolean =>
    IMAGE_FAULTS.some((name) => isFlagged(name, scores[name]?.[row] ?? NaN, usual[name] ?? NaN));
  const groups = groupsAt(linkage, usual.nearDuplicates);
  const sizes = countBy(groups, (group) => group);
  return Float32Array.from(groups, (group, row) => (isFlawed(row) ? 0 : 1 / (sizes.get(group) ?? 1)));
}
