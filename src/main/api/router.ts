import { os, type RouterClient } from '@orpc/server';
import { browseRoutes } from '../app/browse/routes';
import { draftRoutes } from '../app/draft/routes';
import { healthRoutes } from '../app/health/routes';
import { ingestRoutes } from '../app/ingest/routes';
import { labelsRoutes } from '../app/labels/routes';
import { machineRoutes } from '../app/machine/routes';
import { projectRoutes } from '../app/project/routes';
import { receiveRoutes } from '../app/receive/routes';
import { rehearseRoutes } from '../app/rehearse/routes';
import { resultsRoutes } from '../app/results/routes';
import { asFailure } from '../app/routing/failure';
import type { Context } from '../app/routing/procedures';
import { searchRoutes } from '../app/search/routes';
import { sendRoutes } from '../app/send/routes';

export const router = os
  .$context<Context>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw asFailure(error);
    }
  })
  .router({
    ...browseRoutes,
    ...draftRoutes,
    ...healthRoutes,
    ...ingestRoutes,
    ...labelsRoutes,
    ...machineRoutes,
    ...projectRoutes,
    ...receiveRoutes,
    ...rehearseRoutes,
    ...resultsRoutes,
    ...searchRoutes,
    ...sendRoutes,
  });

export type Api = RouterClient<typeof router>;
