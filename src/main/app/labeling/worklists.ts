import { index, sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { takeRows } from '../../compute/matrix';
import type { Item } from '../../domain/items/item';
import type { WorkImage, Worklist } from '../../domain/labeling/worklist';
import { classesOf, type Label } from '../../domain/labels/label';
import { FAULT_KINDS } from '../../domain/labels/object-faults';
import { NOTHING_HERE } from '../../domain/labels/task';
import { similarOrder } from '../../learning/geometry/similar-order';
import { findBatch } from '../../store/batches';
import { burstNumbering } from '../../store/bursts';
import { allDeliveries } from '../../store/deliveries';
import { itemsWithIds } from '../../store/items';
import { labeledItems, labelsOf, modelLabeledItems } from '../../store/labels';
import type { Project } from '../../store/project';
import { hasRows } from '../../store/sources';
import { statementsIn } from '../../store/statements';
import type { Job } from '../../worker/routine';
import { refreshBursts } from '../bursts/refresh-bursts';
import { batchItems } from '../draft/batch-items';
import { requireSurvey, Survey } from '../health/survey';
import { ClassBook } from '../labels/class-book';
import { saidOn, standingOf } from '../labels/standing';
import { returnsOf } from '../receive/returns';
import { examplesFor } from '../send/examples';
import { guessBatch } from './batch-guesses';
import type { Subject } from './contract';

/** Enough that a planted image seldom comes twice. */
const EXAMPLES_OF_A_CLASS = 12;

type Labeled = Item & { label: Label };

const imageOf = ({ id, hash, width, height }: Item): WorkImage => ({ id, source: hash, width, height });

export async function worklistFor(
  project: Project,
  { subject }: { subject: Subject },
  job: Job,
): Promise<Worklist> {
  if (hasRows(project.db))
    throw new UserError("This project's items are rows of features, with no images to label.");
  await refreshBursts(project, job);
  const { items, ...list } =
    subject.kind === 'batch'
      ? await ofBatch(project, subject.id, job)
      : toReview(project, labelsUnder(project, subject));
  const examples = examplesFor(project, items, EXAMPLES_OF_A_CLASS, () => true).map(
    ({ item, shapes, ...example }) => ({
      ...imageOf(item),
      ...example,
      crop: shapes.at(0)?.box,
      shows: classesOf(item.label),
    }),
  );
  return { ...list, examples };
}

async function ofBatch(project: Project, id: number, job: Job) {
  const { db } = project;
  const batch = findBatch(db, id);
  if (batch.state !== 'sent') throw new UserError(`Batch ${id} is not out for labeling.`);
  const ordered = sort(await batchItems(db, batch, job), ({ workOrder }) => workOrder);
  const ids = ordered.map((item) => item.id);
  const present = new Set(itemsWithIds(db, ids).flatMap((item) => (item.missing ? [] : item.id)));
  const [returned, labels] = [index(returnsOf(db).ofBatch(id), ({ itemId }) => itemId), labelsOf(db, ids)];
  const items = ordered.filter((item) => present.has(item.id));
  const images = items.map((item): WorkImage => {
    const last = returned.get(item.id)?.answers.findLast(({ authority }) => authority === 'owner');
    // A check's own label must not show.
    const isCheck = item.role === 'check';
    const label = isCheck ? returned.get(item.id)?.answers.at(-1)?.label : labels.get(item.id);
    return { ...imageOf(item), label: label ?? undefined, isDone: Boolean(label) || last?.kind === 'skip' };
  });
  return { items, images, guesses: await guessBatch(project, { batch: id }, job) };
}

/** Those that the owner has not yet looked at, where that can be told. */
function labelsUnder(project: Project, subject: Subject): Labeled[] {
  const { db } = project;
  if (subject.kind === 'modelLabels') return modelLabeledItems(db);
  if (!('id' in subject)) {
    const survey = requireSurvey(project);
    const isSuspect = survey.anyOf(['suspectLabels', ...FAULT_KINDS]);
    return labeledItems(db).filter(({ id }) => isSuspect(survey.rowOf(id)));
  }
  const delivery = allDeliveries(db).find(({ id }) => id === subject.id);
  if (!delivery) throw new UserError(`There is no delivery ${subject.id}.`);
  const book = new ClassBook(db);
  const ids = statementsIn(db, delivery.act).flatMap(({ itemId, isCheck }) => (isCheck ? [] : itemId));
  const said = saidOn(book, ids);
  const isVendors = (id: number): boolean => said.has(id) && !standingOf(said.get(id) ?? [], book.task).own;
  return labeledItems(db).filter(({ id }) => isVendors(id));
}

/** Each label is the guess to confirm, and is as sure as the survey finds it. */
function toReview(project: Project, items: Labeled[]) {
  const [survey, burstOf] = [Survey.of(project), burstNumbering(project.db)];
  const guesses = inSimilarOrder(items, survey).map(({ id, label }, place) => {
    const own = classesOf(label);
    const likely = [0, 1].flatMap((rank) => survey?.guess(survey.rowOf(id), rank) ?? []);
    const named = likely.map((guess) => ({
      name: survey?.classes[guess.place] ?? NOTHING_HERE,
      chance: guess.chance,
    }));
    return {
      id,
      label,
      sureness: named.find(({ name }) => own.includes(name))?.chance ?? 0,
      others: named.flatMap(({ name }) => (own.includes(name) || name === NOTHING_HERE ? [] : name)),
      place,
      burst: burstOf(id),
    };
  });
  return { items, guesses, images: items.map((item) => ({ ...imageOf(item), label: item.label })) };
}

/** Those that the survey has not seen come last. */
function inSimilarOrder(items: Labeled[], survey: Survey | undefined): Labeled[] {
  if (!survey) return items;
  const [seen, unseen] = [true, false].map((isSeen) =>
    items.filter(({ id }) => survey.rowOf(id) >= 0 === isSeen),
  );
  const coordinates = takeRows(
    survey.inspection.coordinates,
    seen.map(({ id }) => survey.rowOf(id)),
  );
  return [...similarOrder(coordinates).map((row) => seen[row]), ...unseen];
}
