/* Every image that a batch's packages would hold. Nothing is packed that has not come from here. */

import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import type { StoredBatch } from '../../store/batches';
import type { Database } from '../../store/database';
import { itemNamer } from '../../store/items';
import { rankedItems, type RankedItem } from '../../store/picks';
import type { Project } from '../../store/project';
import { hasRows } from '../../store/sources';
import { batchToSend } from '../draft/staleness';
import { DEFAULT_EXAMPLES, type ExportRequest, type PackageContents } from './contract';
import { examplesFor, type Example } from './examples';
import { gateFor } from './gate';

type ContentsRequest = Pick<ExportRequest, 'batch' | 'examples' | 'shown'>;

interface Outgoing {
  /** In rank order. */
  images: RankedItem[];
  examples: Example[];
  /** Those of an exported batch that may no longer go. */
  withheld: RankedItem[];
}

export function contentsOf(
  project: Project,
  batch: StoredBatch,
  { examples: perClass = DEFAULT_EXAMPLES, shown }: ContentsRequest,
): Outgoing {
  const { db } = project;
  const [mayGo, picks] = [gateFor(db, batch), rankedItems(db, batch.id, batch.size)];
  const [images, withheld] = [picks.filter(({ id }) => mayGo(id)), picks.filter(({ id }) => !mayGo(id))];
  if (batch.state === 'draft' && withheld.length > 0)
    throw new UserError(
      `This batch has ${count(withheld.length, 'image')} that must not be sent: ${someOf(withheld.map(itemNamer(db)))}. Select again.`,
    );
  const seen = shown && new Set(shown);
  const wasShown = (id: number): boolean => seen?.has(id) ?? true;
  if (!images.every(({ id }) => wasShown(id)))
    throw new UserError('The batch has changed since its images were shown. Look at them again.');
  const examples = hasRows(db)
    ? []
    : examplesFor(project, picks, perClass, (id) => mayGo(id) && wasShown(id));
  return { images, examples, withheld };
}

/** For the owner to look through before the export. */
export function previewContents(project: Project, request: ContentsRequest): PackageContents {
  const { images, examples, withheld } = contentsOf(project, batchToSend(project.db, request.batch), request);
  return {
    images: images.map(({ id }) => id),
    examples: [...new Set(examples.map(({ item }) => item.id))],
    withheld: withheld.length,
  };
}

/** An exclusion or a table's edit does not wait for an export, so the gate is asked again at its end. */
export function requireStillCleared(db: Database, batch: StoredBatch, { images, examples }: Outgoing): void {
  const mayGo = gateFor(db, batch);
  if (![...images, ...examples.map(({ item }) => item)].every(({ id }) => mayGo(id)))
    throw new UserError(
      'What may be sent has changed during the export, so nothing was written. Export again.',
    );
}
