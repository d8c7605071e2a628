import { useEffect } from 'react';
import { queries, queryClient } from '../engine/client';

const REFRESH_MS = 1500;

/** Shows the images that a running job adds. */
export function useGrowingPool(busy: boolean): void {
  useEffect(() => {
    if (!busy) return;
    const timer = setInterval(() => {
      for (const query of [queries.status, queries.catalogue, queries.marks]) {
        void queryClient.invalidateQueries({ queryKey: query.key() }, { cancelRefetch: false });
      }
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [busy]);
}
