import { useQuery } from '@tanstack/react-query';
import { finish, type EffortFit } from '../../main/api/contract';
import { api, queries } from '../engine/client';
import { useWorkbench } from '../workbench/workbench';

/** Null without enough timings, and undefined until that is known. */
export function useEffortFit(): EffortFit | null | undefined {
  const { project } = useWorkbench().status;
  return useQuery({
    queryKey: [...queries.effortFit.key(), project],
    queryFn: ({ signal }) => finish(api.effortFit({ project }, { signal })),
    refetchOnWindowFocus: false,
  }).data;
}
