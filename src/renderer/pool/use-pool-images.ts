import { useQueries } from '@tanstack/react-query';
import { range } from 'd3';
import { useCallback, useEffect, useState } from 'react';
import type { Image, Status } from '../../main/api/contract';
import { queries, queryClient } from '../engine/client';

const PAGE = 200;
const REFRESH_MS = 1500;

const pageOf = (cell: number): number => Math.max(0, Math.floor(cell / PAGE));

/** Loads only the pages of the pool that are in view, and that of the selected image. */
export function usePoolImages({ project }: Status, selected: number) {
  const [first, setFirst] = useState(0);
  const [last, setLast] = useState(0);
  const pages = [...new Set([...range(first, last + 1), pageOf(selected)])];
  const results = useQueries({
    queries: pages.map((page) =>
      queries.poolImages.queryOptions({ input: { project, offset: page * PAGE, limit: PAGE } }),
    ),
  });

  return {
    imageAt: (cell: number): Image | undefined => results[pages.indexOf(pageOf(cell))]?.data?.[cell % PAGE],
    onCellsInView: useCallback((start: number, end: number) => {
      setFirst(pageOf(start));
      setLast(pageOf(end));
    }, []),
  };
}

/** Shows the images that a running job adds. */
export function useGrowingPool(busy: boolean): void {
  useEffect(() => {
    if (!busy) return;
    const timer = setInterval(() => {
      for (const query of [queries.status, queries.poolImages]) {
        void queryClient.invalidateQueries({ queryKey: query.key() }, { cancelRefetch: false });
      }
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [busy]);
}
