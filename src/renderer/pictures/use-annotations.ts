import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Annotation } from '../../main/api/contract';
import { queries } from '../engine/client';
import { useWorkbench } from '../workbench/workbench';

/** The labels of these images, and their predictions. Undefined while it loads. With `side`, masks are no larger. */
export function useAnnotations(
  wanted: Iterable<number>,
  side?: number,
): (id: number) => Annotation | undefined {
  const [{ status }, ids] = [useWorkbench(), [...wanted]];
  const { data } = useQuery(
    queries.annotations.queryOptions({
      input: { project: status.project, ids, side },
      enabled: ids.length > 0,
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
