import type { Work } from '../../../common/control/work';
import type { Constraints } from '../../../domain/batches/constraints';
import type { Settings } from '../../../domain/batches/selection';
import type { RankedId } from '../../../store/picks';
import type { Project } from '../../../store/project';
import { candidatesOf } from './candidates';
import type { CostBasis } from './pool-costs';

export interface QuoteRequest {
  project: string;
  basis: CostBasis;
  rankedWith: Constraints;
  settings: Settings;
  ids: number[];
}

/** The costs of items that a ranking did not reach, on the same terms as its own. */
export async function quoteItems(project: Project, request: QuoteRequest, work: Work): Promise<RankedId[]> {
  const candidates = await candidatesOf(project, request, 0, work);
  const wanted = new Set(request.ids);
  return candidates.items.flatMap(({ id }, place) => (wanted.has(id) ? candidates.entryOf(place) : []));
}
