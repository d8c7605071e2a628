import { implement, type Router, type RouterClient } from '@orpc/server';
import { auditRoutes } from '../app/audit/routes';
import { browseRoutes } from '../app/browse/routes';
import { draftRoutes } from '../app/draft/routes';
import { healthRoutes } from '../app/health/routes';
import { ingestRoutes } from '../app/ingest/routes';
import { labelingRoutes } from '../app/labeling/routes';
import { labelsRoutes } from '../app/labels/routes';
import { machineRoutes } from '../app/machine/routes';
import { outlineRoutes } from '../app/outline/routes';
import { projectRoutes } from '../app/project/routes';
import { receiveRoutes } from '../app/receive/routes';
import { rehearseRoutes } from '../app/rehearse/routes';
import { resultsRoutes } from '../app/results/routes';
import { asFailure } from '../app/routing/failure';
import type { Context, Routes } from '../app/routing/procedures';
import { searchRoutes } from '../app/search/routes';
import { sendRoutes } from '../app/send/routes';
import { contract, type Contract } from './contract';

const routes: Routes<Contract> = {
  ...browseRoutes,
  ...draftRoutes,
  ...healthRoutes,
  ...ingestRoutes,
  ...labelingRoutes,
  ...labelsRoutes,
  ...machineRoutes,
  ...outlineRoutes,
  ...projectRoutes,
  ...receiveRoutes,
  ...rehearseRoutes,
  ...resultsRoutes,
  ...auditRoutes,
  ...searchRoutes,
  ...sendRoutes,
};

const api = implement(contract)
  .$context<Context>()
  .use(async ({ next }) => {
    try {
      return await next();
    } catch (error) {
      throw asFailure(error);
    }
  });

// `Routes` has checked each handler against its own route, which a loop over them all cannot show.
const names = Object.keys(routes) as (keyof Contract)[];
const procedures: object = Object.fromEntries(
  names.map((name) => [name, api[name].handler(routes[name] as never)]),
);
export const router = api.router(procedures as Router<Contract, Context>);

export type Api = RouterClient<typeof router>;
