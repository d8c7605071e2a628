import type { Work } from '../../../common/control/work';
import type { Receipt, ReceiveRequest } from '../../../domain/batches/ledger';
import type { LabelOutcome } from '../../../domain/labels/record';
import type { Project } from '../../../store/project';
import { takeDelivery } from '../take-delivery';
import { matchDelivery, type MatchRequest } from './match-delivery';

interface Request {
  match: MatchRequest;
  /** With `accepted`, it is saved only if its preview's token is among those. */
  terms: Pick<ReceiveRequest, 'dryRun' | 'expect' | 'annotator' | 'correct' | 'batch' | 'map'> & {
    accepted?: string[];
  };
}

/** To save many boxes takes seconds, in which the engine must go on answering, and be able to cancel. */
export async function saveDelivery(
  project: Project,
  { match, terms }: Request,
  work: Work,
): Promise<Receipt> {
  const matched = await matchDelivery(project, match, work);
  work.stage('Saving the labels');
  const allows = ({ token }: LabelOutcome): boolean => terms.accepted?.includes(token) ?? true;
  return takeDelivery(project.db, matched, { ...terms, allows });
}
