import { useQuery } from '@tanstack/react-query';
import type { NamedItem } from '../../main/api/contract';
import { api, queries } from '../engine/client';
import { useWorkbench } from '../workbench/workbench';

/** Loads these images. One that was loaded for another list is there at once, so a changed list does not flicker. */
export function useImages(wanted: Iterable<number>): (id: number) => NamedItem | undefined {
  const {
    status: { project },
    images,
  } = useWorkbench();
  const ids = [...wanted];
  useQuery({
    queryKey: queries.images.key({ input: { project, ids } }),
    async queryFn({ signal }) {
      for (const image of await api.images({ project, ids }, { signal })) images.set(image.id, image);
      return null;
    },
    notifyOnChangeProps: ['dataUpdatedAt'],
    gcTime: 0,
  });
  return (id) => images.get(id);
}
