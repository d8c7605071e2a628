import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { queries, queryClient } from '../engine/client';

const LOOK_EVERY_MS = 3000;

/** Every figure follows when a folder is unplugged, or plugged in again. */
export function useDisks(project: string): void {
  const { data } = useQuery(
    queries.foldersAway.queryOptions({ input: { project }, refetchInterval: LOOK_EVERY_MS, gcTime: 0 }),
  );
  const seen = useRef(data);
  useEffect(() => {
    if (seen.current && data !== seen.current) void queryClient.invalidateQueries();
    seen.current = data;
  }, [data]);
}
