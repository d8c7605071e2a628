import type { Work } from '../../../common/control/work';
import type { RankedId } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { candidatesOf, type CandidateRequest } from './candidates';

export type QuoteRequest = CandidateRequest & { ids: number[] };

/** The costs of items that a ranking did not reach, on the same terms as its own. */
export async function quoteItems(project: Project, request: QuoteRequest, work: Work): Promise<RankedId[]> {
  const candidates = await candidatesOf(project, request, 0, work);
  const wanted = new Set(request.ids);
  return candidates.items.flatMap(({ id }, place) => (wanted.has(id) ? candidates.entryOf(place) : []));
}
