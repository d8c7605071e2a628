// Queries whose answers are typed arrays.
import { queryOptions, skipToken } from '@tanstack/react-query';
import { unpackAttribute, type Contract, type FindingName } from '../../main/api/contract';
import { api, queries } from '../engine/client';

export type Decoded<Query> = Query extends ReturnType<typeof decoded<infer Result>> ? Result : never;

/** Under the route's own key, so that it is refreshed with that. */
function decoded<Result>(route: keyof Contract, read: (input: { project: string }) => Promise<Result>) {
  return (project: string) =>
    queryOptions({ queryKey: [...queries[route].key(), project], queryFn: () => read({ project }) });
}

export const catalogueQuery = decoded('catalogue', async (input) => {
  const { ids, folders } = await api.catalogue(input);
  return { ids: new Int32Array(await ids.arrayBuffer()), folders };
});

export const surveyQuery = decoded('survey', async (input) => {
  const survey = await api.survey(input);
  if (!survey) return null;
  return {
    ...survey,
    flags: new Uint16Array(await survey.flags.arrayBuffer()),
    groups: new Int32Array(await survey.groups.arrayBuffer()),
    likely: new Int32Array(await survey.likely.arrayBuffer()),
    confidence: new Float32Array(await survey.confidence.arrayBuffer()),
  };
});

export const mapQuery = decoded('map', async (input) => {
  const points = await api.map(input);
  return points && new Float32Array(await points.arrayBuffer());
});

export const predictionsQuery = decoded('predictions', async (input) => {
  const { doubts, classes } = await api.predictions(input);
  const members = classes.map(
    async ({ name, ids }) => [name, new Int32Array(await ids.arrayBuffer())] as const,
  );
  return {
    doubts: new Float32Array(await doubts.arrayBuffer()),
    classes: new Map(await Promise.all(members)),
  };
});

export const attributesQuery = decoded('attributes', async (input) =>
  Promise.all((await api.attributes(input)).map(unpackAttribute)),
);

export const verdictsQuery = decoded(
  'clearances',
  async (input) => new Uint8Array(await (await api.clearances(input)).arrayBuffer()),
);

export function scoresQuery(project: string, finding: FindingName | undefined) {
  return queryOptions({
    queryKey: queries.scores.key({ input: { project, finding } }),
    queryFn: finding
      ? async () => new Float32Array(await (await api.scores({ project, finding })).arrayBuffer())
      : skipToken,
  });
}
