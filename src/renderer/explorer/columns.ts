// Queries whose answers are typed arrays.
import { queryOptions, skipToken } from '@tanstack/react-query';
import { unpackAttribute, type FindingName } from '../../main/api/contract';
import { api, queries } from '../engine/client';
import type { Catalogue, DecodedPredictions, DecodedSurvey } from './items';

export function catalogueQuery(project: string) {
  return queryOptions({
    queryKey: queries.catalogue.key({ input: { project } }),
    async queryFn(): Promise<Catalogue> {
      const { ids, folders } = await api.catalogue({ project });
      return { ids: new Int32Array(await ids.arrayBuffer()), folders };
    },
  });
}

export function surveyQuery(project: string) {
  return queryOptions({
    queryKey: queries.survey.key({ input: { project } }),
    async queryFn(): Promise<DecodedSurvey | null> {
      const survey = await api.survey({ project });
      return (
        survey && {
          ...survey,
          flags: new Uint16Array(await survey.flags.arrayBuffer()),
          groups: new Int32Array(await survey.groups.arrayBuffer()),
          likely: new Int32Array(await survey.likely.arrayBuffer()),
          confidence: new Float32Array(await survey.confidence.arrayBuffer()),
        }
      );
    },
  });
}

export function scoresQuery(project: string, finding: FindingName | undefined) {
  return queryOptions({
    queryKey: queries.scores.key({ input: { project, finding } }),
    queryFn: finding
      ? async () => new Float32Array(await (await api.scores({ project, finding })).arrayBuffer())
      : skipToken,
  });
}

export function mapQuery(project: string) {
  return queryOptions({
    queryKey: queries.map.key({ input: { project } }),
    async queryFn() {
      const points = await api.map({ project });
      return points && new Float32Array(await points.arrayBuffer());
    },
  });
}

export function predictionsQuery(project: string) {
  return queryOptions({
    queryKey: queries.predictions.key({ input: { project } }),
    async queryFn(): Promise<DecodedPredictions> {
      const { doubts, classes } = await api.predictions({ project });
      const members = classes.map(
        async ({ name, ids }) => [name, new Int32Array(await ids.arrayBuffer())] as const,
      );
      return {
        doubts: new Float32Array(await doubts.arrayBuffer()),
        classes: new Map(await Promise.all(members)),
      };
    },
  });
}

export function attributesQuery(project: string) {
  return queryOptions({
    queryKey: queries.attributes.key({ input: { project } }),
    queryFn: async () => Promise.all((await api.attributes({ project })).map(unpackAttribute)),
  });
}

export function verdictsQuery(project: string) {
  return queryOptions({
    queryKey: queries.verdicts.key({ input: { project } }),
    queryFn: async () => new Uint8Array(await (await api.verdicts({ project })).arrayBuffer()),
  });
}
