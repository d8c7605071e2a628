import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';
import { path } from '../../domain/fields';
import { Model } from '../../domain/machine';
import { Hits, SearchRequest } from '../../domain/search';
import { job, Progress } from './jobs';

export const search = {
  /** A job whose progress also has the best images so far, whenever those change. */
  search: oc.input(SearchRequest).output(eventIterator(Progress.extend({ hits: Hits.optional() }), Hits)),
  searchModel: oc.output(Model),
  /** Calling it is the user's consent to the download, unless it names a folder to copy from. */
  setUpSearch: job(Model).input(z.object({ from: path('folder').optional() })),
};
