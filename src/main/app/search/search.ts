import { UserError } from '../../common/messages/errors';
import { isWeak } from '../../features/choice';
import { requireSiglip } from '../../features/siglip/install';
import { requireWords } from '../../features/siglip/words';
import { extractorOf } from '../../sources/features/extractor-choice';
import type { Project } from '../../store/project';
import { requirePoolSources, hasRows } from '../../store/sources';
import type { Job } from '../../worker/routine';
import { Hits, DEFAULT_HITS, SearchRequest } from './contract';
import { shortlistLength, type Shortlist, withExact } from './hits';
import { shortlisting, wordMapFitting, exactScoring } from './routines';

/**
 * Estimates every image's match from the features that it has, and then has SigLIP look at the best few hundred.
 * It writes only to the cache, so it takes no lock.
 */
export async function searchByWords(
  { db, folder }: Project,
  request: SearchRequest,
  job: Job,
): Promise<Hits> {
  const { words, where, limit = DEFAULT_HITS } = request;
  requireWords(words);
  requirePoolSources(db);
  if (hasRows(db))
    throw new UserError("This project's items are rows of features, so there are no pictures to search.");
  requireSiglip();
  const extractor = extractorOf(db);
  if (extractor && isWeak(extractor))
    job.notify(
      'These features say little of what an image shows, so a search of a large pool misses much. DINOv2 does far better.',
    );

  const asked = { project: folder, words, where, length: shortlistLength(limit) };
  let shortlist: Shortlist | null;
  while (!(shortlist = await job.run(shortlisting, asked)))
    await job.run(wordMapFitting, { project: folder });

  let { hits } = shortlist;
  function show(): void {
    const done = hits.filter(({ isExact }) => isExact).length;
    const progress = { stage: 'Looking closely at the best', done, total: hits.length, secondsLeft: null };
    job.report(Object.assign(progress, { hits: hits.slice(0, limit) }));
  }
  show();
  const ids = hits.flatMap(({ id, isExact }) => (isExact ? [] : id));
  await job.run(exactScoring, { project: folder, direction: shortlist.direction, ids }, (exact) => {
    hits = withExact(hits, exact);
    show();
  });
  return hits.filter(({ isExact }) => isExact).slice(0, limit);
}
