import { group, sort } from 'd3-array';
import { keyOf } from '../../common/digest';
import { UserError } from '../../common/errors';
import { byName } from '../../common/words';
import type { Answers } from '../../formats/answers';
import { sentPicks } from '../../store/picks';
import { inTransaction, tentatively, type Database } from '../../store/database';
import {
  allAnswers,
  allDeliveries,
  deleteDelivery,
  hasDelivery,
  saveDelivery,
  type StoredAnswer,
} from '../../store/deliveries';
import { presentItems } from '../../store/items';
import { knownClasses, labeledItems, replaceLabels } from '../../store/labels';
import { requirePoolRoot, type Skipped } from '../../store/roots';
import { exportKeys } from '../../store/settings';
import { classResolver, identifier, keysIn } from './identify';
import { conflictsAmong, unansweredIn, type Conflict, type SentImage } from './standing';
import { verdictOf } from './votes';

export interface Receipt {
  file: string;
  format: string;
  /** Null for a dry run, or if the same answers were received before. */
  delivery: number | null;
  repeated: boolean;
  /** The images that it has a class for. */
  matched: number;
  /** Those that were not labeled before, and are now. */
  labeled: number;
  /** Those that it only skips. */
  skipped: number;
  /** Of its batches, what has no answer yet. */
  missing: SentImage[];
  unknown: Skipped[];
  conflicts: Conflict[];
  newClasses: string[];
}

/** By export key, the items of every exported batch. */
export function sentKeys(db: Database): Map<string, number> {
  const keyFor = exportKeys(db);
  return new Map(sentPicks(db).map(({ itemId }) => [keyFor(itemId), itemId]));
}

/** Takes a vendor's answers, all or none. A dry run does the same and takes it back, so it cannot say otherwise. */
export function receive(
  db: Database,
  file: string,
  { format, answers }: Answers,
  { dryRun = false } = {},
): Receipt {
  return (dryRun ? tentatively : inTransaction)(db, () => {
    const before = labeledItems(db);
    const known = knownClasses(db);
    const { matched, unknown } = matchAnswers(db, answers, known);
    if (matched.length === 0) {
      const first = unknown.at(0);
      throw new UserError(
        first
          ? `No entry of ${file} matches an image. The first is "${first.path}": ${first.reason}`
          : `${file} has no answers. Export it again once some images are labeled.`,
      );
    }

    const fingerprint = keyOf(sort(matched.map((answer) => JSON.stringify(answer))));
    const repeated = hasDelivery(db, fingerprint);
    const ids = new Set(matched.map(({ itemId }) => itemId));
    const delivery = repeated ? null : saveDelivery(db, { file, format, fingerprint }, matched);
    if (!repeated) settle(db, ids);

    const votes = matched.filter((answer) => answer.class !== null);
    const answered = new Set(votes.map(({ itemId }) => itemId));
    return {
      file,
      format,
      delivery: dryRun ? null : delivery,
      repeated,
      matched: answered.size,
      labeled: labeledItems(db).length - before.length,
      skipped: ids.size - answered.size,
      missing: unansweredIn(db, new Set(matched.map(({ batch }) => batch))),
      unknown,
      conflicts: conflictsAmong(db).filter(({ id }) => ids.has(id)),
      newClasses: [...new Set(votes.flatMap((vote) => vote.class ?? []))]
        .filter((name) => !known.includes(name))
        .sort(byName),
    };
  });
}

/** By default, the last. The labels are then what the other deliveries give. */
export function undoDelivery(db: Database, wanted: number | undefined): void {
  inTransaction(db, () => {
    const delivery = allDeliveries(db).find(({ id }) => wanted === undefined || id === wanted);
    if (!delivery)
      throw new UserError(
        `There is no ${wanted ? `delivery ${wanted}` : 'delivery'} to undo. "labelpick ledger" lists them.`,
      );
    const ids = new Set(
      allAnswers(db).flatMap((answer) => (answer.delivery === delivery.id ? answer.itemId : [])),
    );
    deleteDelivery(db, delivery.id);
    settle(db, ids);
  });
}

function matchAnswers(db: Database, answers: Answers['answers'], known: string[]) {
  const pool = requirePoolRoot(db);
  const [items, keys, keyFor] = [presentItems(db, pool), sentKeys(db), exportKeys(db)];
  // A crash can leave a package whose batch was never frozen. Its labels must find their images all the same.
  if (answers.some(({ names }) => keysIn(names).some((key) => !keys.has(key))))
    for (const { id } of items) keys.set(keyFor(id), id);
  const [identify, classOf] = [identifier(keys, items, pool.folder), classResolver(known)];
  const batches = new Map(sentPicks(db).map(({ itemId, batch }) => [itemId, batch]));
  const matched: Omit<StoredAnswer, 'delivery'>[] = [];
  const unknown = new Map<string, Skipped>();
  for (const { names, classes, annotator = '' } of answers) {
    const [identity, path = ''] = [identify(names), names.at(0)];
    if ('reason' in identity) {
      if (classes.length > 0) unknown.set(path, { path, reason: identity.reason });
      continue;
    }
    const chosen = classes.length > 0 ? new Set(classes.map(classOf)) : [null];
    for (const name of chosen)
      matched.push({ itemId: identity.id, batch: batches.get(identity.id) ?? null, annotator, class: name });
  }
  return { matched, unknown: [...unknown.values()] };
}

/** Makes these items' received labels what their answers say. */
function settle(db: Database, ids: Set<number>): void {
  const answers = group(allAnswers(db), ({ itemId }) => itemId);
  replaceLabels(
    db,
    'received',
    [...ids].map((id) => [id, verdictOf(answers.get(id) ?? []).class]),
  );
}
