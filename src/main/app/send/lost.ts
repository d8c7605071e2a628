import { difference } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import type { Item } from '../../domain/items/item';
import { folderIsAway } from '../../sources/item-file';
import { atHand } from '../../sources/presence';
import { fileInspection } from '../../sources/routines';
import type { Project } from '../../store/project';
import type { Job } from '../../worker/routine';

/** Those whose files are gone or have changed. A disk that is away is waited for. */
export async function lostAmong(project: Project, items: Item[], job: Job): Promise<Item[]> {
  const [away] = difference(items, atHand(items));
  if (away) throw new UserError(folderIsAway(away.folder));
  const changes = await job.run(fileInspection, { project: project.folder, items });
  return items.filter(({ id }) => changes.has(id));
}
