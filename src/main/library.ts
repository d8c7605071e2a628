// The public face for scripts. Its types are library.d.ts, which this file is checked against.
import type * as Promised from '../../library';
import { Labelpick, LabelpickError, type PlainApi } from './api/labelpick';

export { LabelpickError };

export const openProject: typeof Promised.openProject = async (path, { create = false } = {}) => {
  const labelpick = new Labelpick();
  const closing = new AbortController();
  const api = labelpick.plain({ signal: closing.signal });
  try {
    const { project } = await api.status({ project: path }).catch(async (error: unknown) => {
      if (!create) throw error;
      // Where there is a project that cannot be opened, that says more than this failure does.
      return api.create({ project: path }).catch(() => api.status({ project: path }));
    });
    return projectAt(project, labelpick, closing);
  } catch (error) {
    labelpick.close();
    throw error;
  }
};

function projectAt(project: string, labelpick: Labelpick, closing: AbortController): Promised.Project {
  const underWay = new Set<Promise<unknown>>();

  async function perform<Result>(
    { signal: own, onProgress }: Promised.Call = {},
    steps: (api: PlainApi) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([closing.signal, ...(own ? [own] : [])]);
    signal.throwIfAborted();
    const result = steps(labelpick.plain({ signal, onProgress }));
    underWay.add(result);
    return result.finally(() => underWay.delete(result));
  }

  async function itemsNamed(api: PlainApi, names: string[]): Promise<{ project: string; ids: number[] }> {
    return { project, ids: (await api.findImages({ project, names })).map(({ id }) => id) };
  }

  return {
    folder: project,
    status: () => perform({}, (api) => api.status({ project })),
    add: (inputs, call) => perform(call, (api) => api.add({ ...inputs, project })),
    search: (request, call) =>
      perform(call, async (api) => {
        const hits = await api.search({ ...request, project });
        const images = await api.images({ project, ids: hits.map(({ id }) => id) });
        return hits.map(({ score }, place) => ({ path: images[place].name, score }));
      }),
    decide: (names, decision, call) =>
      perform(call, async (api) => void (await api.decide({ ...(await itemsNamed(api, names)), decision }))),
    restOfBursts: (names, call) =>
      perform(call, async (api) =>
        (await api.restOfBursts(await itemsNamed(api, names))).map(({ name }) => name),
      ),
    select: (request, call) => perform(call, (api) => select(api, project, request)),
    export: (request, call) => perform(call, (api) => api.export({ ...request, project })),
    receive: (request, call) => perform(call, (api) => api.receive({ ...request, project })),
    evaluate: (call) =>
      perform(call, async (api) => {
        const evaluation = await api.evaluate({ project });
        return evaluation?.accuracy === null ? null : evaluation;
      }),
    undo: (call) => perform(call, async (api) => (await api.undo({ project })).edit),
    async close() {
      closing.abort(new LabelpickError('The project is closed.'));
      await Promise.allSettled(underWay);
      labelpick.close();
    },
  };
}

async function select(
  api: PlainApi,
  project: string,
  { price, want, cap = {}, ...rest }: Promised.SelectRequest,
): Promise<Promised.Draft> {
  const { id, budget, cost, picks, notes, warnings } = await api.select({
    ...rest,
    project,
    options: want && { want },
    caps: Object.entries(cap).map(([column, most]) => ({ column, most })),
    pricing: price === undefined ? null : { kind: 'flat', price },
  });
  return {
    batch: id,
    cost,
    picks: picks.slice(0, budget).map(({ rank, name, role }) => ({ rank, path: name, role })),
    warnings: [...notes, ...warnings],
  };
}
