import { skipToken, useQuery } from '@tanstack/react-query';
import { frameAt, type Item } from '../../main/api/contract';
import { queries, api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { lastPart } from '../format';
import { useWorkbench } from '../workbench/workbench';

/** The frames of an image's clip, and the way to them. A whole file has none. */
export function useFrames(image: Item | undefined, explorer: Explorer) {
  const { project } = useWorkbench().status;
  const clip = image && frameAt(image.path)?.clip;
  const { data: frames = [] } = useQuery({
    queryKey: [...queries.frames.key(), project, image?.folder, clip],
    queryFn: image && clip !== undefined ? () => api.frames({ project, id: image.id }) : skipToken,
  });
  const place = frames.findIndex(({ id }) => id === image?.id);
  return {
    frames,
    place,
    goTo: (target: number): void => {
      if (place >= 0 && target in frames)
        explorer.visit(
          `Frames of ${lastPart(clip ?? '')}`,
          frames.map(({ id }) => id),
          target,
        );
    },
  };
}
