// The public face for scripts. Its types are library.d.ts, which this file is checked against.
import { ORPCError } from '@orpc/server';
import type * as Promised from '../../library';
import { finish, type Running } from './api/contract';
import { Labelpick, type Api } from './api/labelpick';

export class LabelpickError extends Error implements Promised.LabelpickError {
  override name = 'LabelpickError';
}

export const openProject: typeof Promised.openProject = async (path, { create = false } = {}) => {
  const labelpick = new Labelpick();
  const { api } = labelpick;
  try {
    const { project } = await api.status({ project: path }).catch(async (error: unknown) => {
      if (!create) throw error;
      // Where there is a project that cannot be opened, that says more than this failure does.
      return api.create({ project: path }).catch(() => api.status({ project: path }));
    });
    return projectAt(project, labelpick);
  } catch (error) {
    labelpick.close();
    throw asPublic(error);
  }
};

type Watch = <Result>(
  start: (options: { signal: AbortSignal }) => Promise<Running<Result>>,
) => Promise<Result>;

function projectAt(project: string, labelpick: Labelpick): Promised.Project {
  const { api } = labelpick;
  const closing = new AbortController();
  const underWay = new Set<Promise<unknown>>();

  async function perform<Result>(
    { signal: own, onProgress }: Promised.Call = {},
    steps: (watch: Watch) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([closing.signal, ...(own ? [own] : [])]);
    signal.throwIfAborted();
    const result = steps((start) => finish(start({ signal }), onProgress));
    underWay.add(result);
    try {
      return await result;
    } catch (error) {
      signal.throwIfAborted();
      throw asPublic(error);
    } finally {
      underWay.delete(result);
    }
  }

  return {
    folder: project,
    status: () => perform({}, () => api.status({ project })),
    add: (inputs, call) =>
      perform(call, (watch) => watch((options) => api.add({ ...inputs, project }, options))),
    search: (request, call) =>
      perform(call, async (watch) => {
        const hits = await watch((options) => api.search({ ...request, project }, options));
        const images = await api.images({ project, ids: hits.map(({ id }) => id) });
        return hits.map(({ score }, place) => ({ path: images[place].name, score }));
      }),
    decide: (names, decision, call) =>
      perform(call, async (watch) => {
        const ids = (await api.findImages({ project, names })).map(({ id }) => id);
        await watch((options) => api.decide({ project, ids, decision }, options));
      }),
    restOfBursts: (names, call) =>
      perform(call, async () => {
        const ids = (await api.findImages({ project, names })).map(({ id }) => id);
        return (await api.restOfBursts({ project, ids })).map(({ name }) => name);
      }),
    select: (request, call) =>
      perform(call, async (watch) => {
        const { id, budget, cost, picks, notes, warnings } = await watch((options) =>
          api.select(selectRequest(project, request), options),
        );
        return {
          batch: id,
          cost,
          picks: picks.slice(0, budget).map(({ rank, name, role }) => ({ rank, path: name, role })),
          warnings: [...notes, ...warnings],
        };
      }),
    export: (request, call) =>
      perform(call, (watch) => watch((options) => api.export({ ...request, project }, options))),
    receive: (request, call) =>
      perform(call, (watch) => watch((options) => api.receive({ ...request, project }, options))),
    evaluate: (call) => perform(call, (watch) => watch((options) => api.evaluate({ project }, options))),
    undo: (call) =>
      perform(call, async (watch) => (await watch((options) => api.undo({ project }, options))).edit),
    async close() {
      closing.abort(new LabelpickError('The project is closed.'));
      await Promise.allSettled(underWay);
      labelpick.close();
    },
  };
}

function selectRequest(
  project: string,
  { price, want, cap = {}, ...rest }: Promised.SelectRequest,
): Parameters<Api['select']>[0] {
  return {
    ...rest,
    project,
    options: want && { want },
    caps: Object.entries(cap).map(([column, most]) => ({ column, most })),
    pricing: price === undefined ? null : { kind: 'flat', price },
  };
}

function asPublic(error: unknown): unknown {
  return error instanceof ORPCError ? new LabelpickError(error.message, { cause: error.cause }) : error;
}
