import { difference, sort } from 'd3-array';
import { UserError } from '../../common/errors';
import { byName } from '../../common/words';
import type { Approval, Outcome } from '../../domain/label';
import type { Receipt, ReceiveRequest } from '../../domain/ledger';
import { choicesAmong } from '../../domain/reading';
import { locate } from '../../sources/locate';
import { undoAct } from '../../store/acts';
import { findBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { addDelivery, allDeliveries, saveUnmatched, unmatchedIn } from '../../store/deliveries';
import { itemsWithIds, setMissing } from '../../store/items';
import { withJobLock } from '../../store/job-lock';
import { builtInLabelSource } from '../../store/label-sources';
import type { Project } from '../../store/project';
import { addStatements, type NewStatement } from '../../store/statements';
import type { Job } from '../../worker/routine';
import { amend, type Terms } from '../labels/amend';
import { ClassBook } from '../labels/class-book';
import { mapSpellings } from '../labels/classes';
import { setTask } from '../labels/project-task';
import { inForce, saidOn } from '../labels/standing';
import { understandingOf } from '../labels/understanding';
import { answersOf, sameDelivery, type Answered } from './answers';
import { Returns } from './returns';
import { deliveryMatching } from './routines';
import type { MatchedDelivery } from './worker/match-delivery';

export async function receiveFile(project: Project, request: ReceiveRequest, job: Job): Promise<Receipt> {
  const { location } = await locate(request.file, 'labels');
  return withJobLock(project.folder, job, async () => {
    if (request.batch !== undefined) findBatch(project.db, request.batch);
    const matched = await job.run(deliveryMatching, {
      project: project.folder,
      location,
      batch: request.batch,
      choices: choicesAmong(request),
    });
    return takeDelivery(project.db, matched, request);
  });
}

/** Takes a vendor's answers, all or none. */
export function takeDelivery(
  db: Database,
  matched: MatchedDelivery,
  terms: Terms & Pick<ReceiveRequest, 'annotator' | 'batch' | 'map'>,
): Receipt {
  const { file, format, details, warnings, content, entries, unknown, possibleBatches, replaced } = matched;
  if (entries.length === 0) {
    const first = unknown.at(0);
    throw new UserError(
      first
        ? `No entry of ${file} matches an image. The first is "${first.path}": ${first.reason}`
        : `${file} has no answers. Export it again once some images are labeled.`,
    );
  }
  const { annotator = null, batch, map = [] } = terms;
  const subject = [content, annotator, map, replaced, entries.map((entry) => [entry.itemId, entry.batch])];

  const { outcome, saved, result } = amend(db, { ...terms, subject }, () => {
    setTask(db, matched.task);
    const known = new Set(new ClassBook(db).list().map(({ name }) => name));
    mapSpellings(db, map);
    setMissing(db, replaced, true);
    const book = new ClassBook(db);
    const before = saidOn(
      db,
      entries.map(({ itemId }) => itemId),
      book,
    );
    const answers = answersOf(entries, annotator, before, book);

    const earlier = sameDelivery(db, { content, annotator, batch, answers }, book);
    // The same file may have entries whose images were not there the first time.
    const awaited = earlier && unmatchedIn(db, earlier.id);
    const fresh = awaited ? answers.filter(({ name }) => awaited.has(name)) : answers;
    const delivery =
      fresh.length > 0 ? (earlier ?? addDelivery(db, { file, format, content, annotator })) : undefined;
    if (delivery) {
      addStatements(
        db,
        { act: delivery.act, labelSource: builtInLabelSource(db, 'received'), authority: 'vendor' },
        fresh,
      );
      saveUnmatched(
        db,
        delivery.id,
        unknown.map(({ path }) => path).filter((name) => awaited?.has(name) ?? true),
      );
    }

    const votes = answers.flatMap((answer) =>
      answer.value ? { ...answer, label: book.shown(answer.value) } : [],
    );
    const hasVoted = ({ itemId, author }: Answered): boolean =>
      inForce(before.get(itemId) ?? []).some((said) => said.authority === 'vendor' && said.author === author);
    const [voted, skipped] = [itemIdsOf(votes), itemIdsOf(answers.filter(({ kind }) => kind === 'skip'))];
    const batches = sort(new Set(answers.flatMap((answer) => answer.batch ?? [])));
    return () => {
      const [returns, ids] = [new Returns(db), itemIdsOf(answers)];
      return {
        delivery: delivery?.id ?? null,
        understood: understandingOf({
          format,
          details,
          warnings,
          task: book.task,
          labels: votes.map(({ label }) => label),
          leftOut: unknown,
          known,
          isDelivery: true,
        }),
        repeated: earlier !== undefined && !delivery,
        matched: voted.size,
        skipped: difference(skipped, voted).size,
        answeredBefore: itemIdsOf(fresh.filter((answer) => answer.kind === 'label' && hasVoted(answer))).size,
        heldBack: itemsWithIds(db, [...voted])
          .filter(({ missing }) => missing)
          .map((item) => returns.named(item)),
        missing: batches.toReversed().flatMap((id) => returns.unansweredIn(id)),
        conflicts: returns.conflicts().filter(({ id }) => ids.has(id)),
        newClasses: [
          ...difference(
            votes.flatMap(({ label }) => book.classesOf(label)),
            known,
          ),
        ].sort(byName),
        batches,
      };
    };
  });
  return {
    file,
    format,
    unknown,
    possibleBatches,
    ...outcome,
    ...result,
    delivery: saved ? result.delivery : null,
  };
}

function itemIdsOf(answers: NewStatement[]): Set<number> {
  return new Set(answers.map(({ itemId }) => itemId));
}

/** By default, the last. The labels are then what the other deliveries give. */
export function undoDelivery(
  { db, folder }: Project,
  { delivery: wanted, ...approval }: Approval & { delivery?: number },
  job: Job,
): Promise<Outcome> {
  const undo = (): void => {
    const delivery = allDeliveries(db).find(({ id }) => wanted === undefined || id === wanted);
    if (!delivery)
      throw new UserError(
        `There is no ${wanted ? `delivery ${wanted}` : 'delivery'} to undo. "labelpick ledger" lists them.`,
      );
    undoAct(db, delivery.act);
  };
  return withJobLock(folder, job, () => amend(db, approval, undo).outcome);
}
