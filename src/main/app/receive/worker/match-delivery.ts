import { greatest, group, index, max, sort } from 'd3-array';
import { TASKS } from '../../../../tasks';
import { countBy } from '../../../common/collections/count-by';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { UserError } from '../../../common/messages/errors';
import { count } from '../../../common/messages/words';
import type { Receipt } from '../../../domain/batches/ledger';
import type { Item, Skipped } from '../../../domain/items/item';
import type { Label } from '../../../domain/labels/label';
import type { ReadingChoices } from '../../../domain/labels/reading';
import { NOTHING_HERE } from '../../../domain/labels/task';
import type { Message } from '../../../domain/values/message';
import { fingerprinted, leftOutOf, type Answer } from '../../../formats/answers/answers';
import { unreachedIn } from '../../../formats/answers/reached';
import { describeMisfits } from '../../../formats/boxes/place';
import { onPoolFrames } from '../../../sources/clips/pool-frames';
import { identifier, itemsWithKeys } from '../../../sources/identify';
import { fileChangesOf } from '../../../sources/reading/inspect-files';
import { withOrientations } from '../../../sources/reading/orientations';
import { keysIn } from '../../../store/export-keys';
import { fileOf, itemsIn, itemsWithIds, type StoredItem } from '../../../store/items';
import { sentPicks, type SentPick } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { requirePoolSources } from '../../../store/sources';
import { hintsFor, readForTask, type TaskAnswers } from '../../labels/read-for-task';
import { withVotes } from '../../labels/votes';

export interface MatchRequest {
  location: string;
  choices: ReadingChoices;
  /** For entries that could answer several. */
  batch?: number;
  /** Entries with no export key are passed over. */
  keyedOnly?: boolean;
}

export interface MatchedEntry extends Pick<Answer, 'names' | 'annotator' | 'timing'> {
  /** None for a skip. */
  labels: Label[];
  itemId: number;
  batch: number | null;
  /** Its key or the owner has said which batch. */
  isBatchSure: boolean;
  isCheck: boolean;
}

export interface MatchedDelivery
  extends
    Pick<Receipt, 'file' | 'unknown' | 'unused' | 'possibleBatches'>,
    Omit<TaskAnswers, 'answers' | 'unused'> {
  /** A fingerprint of all its entries, whatever their order. */
  content: string;
  entries: MatchedEntry[];
  /** Sent items whose files have come to show other pictures since the last scan. */
  replaced: number[];
}

/** Reads a vendor's file, and finds the item and the export that each entry answers. */
export async function matchDelivery(
  project: Project,
  { location, choices, batch, keyedOnly }: MatchRequest,
  work: Work,
): Promise<MatchedDelivery> {
  work.stage('Reading the labels');
  const { db } = project;
  const given = await readForTask(location, hintsFor(db, choices));
  const pool = requirePoolSources(db).flatMap((source) => itemsIn(db, source));
  const present = () => pool.filter(({ missing }) => !missing);
  const frames = await onPoolFrames(project, given.answers, present, work);
  const read = { ...given, answers: frames.entries, unused: frames.unused.concat(given.unused ?? []) };
  const [{ answers: rows, ...how }, unreached] = [read, unreachedIn(read)];
  const all = rows.filter((answer) => !unreached.has(answer));
  const answers = keyedOnly ? all.filter(({ names }) => keysIn(names).length > 0) : all;
  const picksOf = group(sentPicks(db), ({ itemId }) => itemId);
  const keys = itemsWithKeys(db, keysIn(answers.flatMap(({ names }) => names)));
  const identify = identifier(keys, bearersOfNames(pool, picksOf, batch), answers);

  const unknown = new Map<string, Skipped>();
  const named = answers.flatMap((answer) => {
    const [identity, path = ''] = [identify(answer), answer.names.at(0)];
    if ('reason' in identity) {
      if (answer.label) unknown.set(path, { path, reason: identity.reason });
      return [];
    }
    const own = keysIn(answer.names).filter((key) => keys.has(key));
    const picks = picksOf.get(identity.id) ?? [];
    const keyed = picks.filter(({ key }) => own.includes(key));
    return {
      ...answer,
      itemId: identity.id,
      isCopy: own.length > 0,
      batches: (keyed.length > 0 ? keyed : picks).map((pick) => pick.batch),
    };
  });

  const items = index(itemsWithIds(db, [...new Set(named.map(({ itemId }) => itemId))]), ({ id }) => id);
  const itemOf = ({ itemId }: { itemId: number }): StoredItem => items.get(itemId) as StoredItem;
  // A packaged copy is upright, whatever its original's EXIF says.
  const oriented = await withOrientations(project.cache, named, (entry) =>
    entry.isCopy ? undefined : itemOf(entry),
  );
  const { voted: identified, leftOut, misfits } = withVotes(oriented, itemOf, TASKS[how.task]);
  for (const entry of leftOut) unknown.set(entry.path, entry);

  // A file is of one export, as a rule: of that which has most of its images, or else of the latest.
  const entriesIn = countBy(
    identified.flatMap(({ batches }) => batches),
    (id) => id,
  );
  const likeliest = (batches: number[]): number | undefined =>
    sort(
      batches,
      (id) => id === batch,
      (id) => entriesIn.get(id),
      (id) => id,
    ).at(-1);
  if (batch !== undefined && identified.length > 0 && !entriesIn.has(batch))
    throw new UserError(`No entry of ${location} answers batch ${batch}. Choose another batch, or none.`);
  const inDoubt = identified.filter(({ batches }) => batches.length > 1);

  const sent = [...new Set(identified.map(itemOf))].filter(({ id, missing }) => !missing && picksOf.has(id));
  const changes = await fileChangesOf(project, { items: sent }, work);
  return {
    ...how,
    file: location,
    warnings: [
      ...(how.warnings ?? []),
      ...describeUnreached([...unreached], how),
      ...describeMisfits(misfits),
    ],
    content: keyOf(sort(answers.map((answer) => JSON.stringify(fingerprinted(answer))))),
    entries: identified.map(({ batches, itemId, names, annotator, labels, timing }) => ({
      ...{ itemId, names, annotator, labels, timing },
      batch: likeliest(batches) ?? null,
      isCheck: picksOf.get(itemId)?.find((pick) => pick.batch === likeliest(batches))?.role === 'check',
      isBatchSure: batches.length > 1 ? likeliest(batches) === batch : keysIn(names).length > 0,
    })),
    unknown: [...unknown.values()],
    unused: leftOutOf(answers, how.unused),
    possibleBatches: sort(new Set(inDoubt.flatMap(({ batches }) => batches))),
    replaced: [...changes].flatMap(([id, change]) => (change === 'replaced' ? id : [])),
  };
}

/** Blanks need no word, but these look like answers. */
function describeUnreached(unreached: Answer[], { listsAll }: Pick<TaskAnswers, 'listsAll'>): Message[] {
  const guessed = unreached.filter(({ isUntouched }) => isUntouched).length;
  const unmarked =
    listsAll === 'marks' ? 0 : unreached.filter(({ label, canvas }) => canvas && !label).length;
  return [
    guessed > 0 &&
      `The pre-labels of ${count(guessed, 'image')} lie untouched where nobody has worked, so those are still owed.`,
    unmarked > 0 && {
      text: `It lists ${count(unmarked, 'image')} with no box, which may never have been opened and are still owed. If the vendor has looked at them all, take them for "${NOTHING_HERE}".`,
      remedy: 'takeUnmarkedAsEmpty' as const,
    },
  ].filter((warning) => warning !== false);
}

/** A name means the picture that was sent under it, even if another has taken it since. */
function bearersOfNames(
  items: StoredItem[],
  picksOf: Map<number, SentPick[]>,
  wanted: number | undefined,
): Item[] {
  const claimOf = ({ id }: Item): number =>
    max(picksOf.get(id) ?? [], ({ batch }) => (batch === wanted ? Infinity : batch)) ?? 0;
  const rivals = group(
    items.filter(({ id, missing }) => !missing || picksOf.has(id)),
    fileOf,
  );
  return [...rivals.values()].flatMap((own) => greatest(own, claimOf) ?? []);
}
