import { Text, UnstyledButton } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { skipToken, useQuery } from '@tanstack/react-query';
import { frameAt, type Item } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { api, queries } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { clipTime, lastPart } from '../format';
import { Tile } from '../pictures/Picture';
import { useWorkbench } from '../workbench/workbench';

const EACH_SIDE = 4;

interface Props extends ReturnType<typeof useFrames> {
  onBack: (() => void) | undefined;
}

/** The frames around the one that the viewer shows. */
export function FrameStrip({ frames, place, goTo, onBack }: Props) {
  if (place < 0) return null;
  const first = Math.max(0, Math.min(place - EACH_SIDE, frames.length - 2 * EACH_SIDE - 1));
  return (
    <Strip line="borderTop" role="group" aria-label="Frames of this clip" justify="center" wrap="nowrap">
      {frames.slice(first, first + 2 * EACH_SIDE + 1).map((frame, turn) => {
        const [isShown, time] = [first + turn === place, clipTime(frameAt(frame.path)?.time ?? 0)];
        return (
          <UnstyledButton
            key={frame.id}
            aria-label={`The frame at ${time}`}
            aria-current={isShown}
            flex="0 1 84px"
            miw={0}
            bdrs="sm"
            onClick={() => goTo(first + turn)}
          >
            <Tile
              image={frame}
              ratio={1.6}
              style={{ outline: isShown ? '2px solid var(--accent)' : undefined }}
            />
            <Text fz={11} ta="center" mt={2} c={isShown ? undefined : 'dimmed'}>
              {time}
            </Text>
          </UnstyledButton>
        );
      })}
      <SmallButton
        flex="none"
        ml="sm"
        icon={IconArrowBackUp}
        style={{ visibility: onBack ? undefined : 'hidden' }}
        onClick={onBack}
      >
        Back to the list
      </SmallButton>
    </Strip>
  );
}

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
