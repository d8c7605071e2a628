import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Annotation } from '../../main/api/contract';
import { queries } from '../engine/client';
import { useWorkbench } from './workbench';

/** What the labels of these images hold, where that is more than their words. Undefined while it loads. */
export function useAnnotations(wanted: Iterable<number>): (id: number) => Annotation | undefined {
  const { status, task } = useWorkbench();
  const { data } = useQuery(
    queries.annotations.queryOptions({
      input: { project: status.project, ids: [...wanted] },
      enabled: !task.isSingle || status.predictions !== null,
      select: byId,
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  return (id) => data?.get(id);
}

function byId(annotations: Annotation[]): Map<number, Annotation> {
  return new Map(annotations.map((annotation) => [annotation.id, annotation]));
}
