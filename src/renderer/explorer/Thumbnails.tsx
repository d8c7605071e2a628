import type { Label } from '../../main/api/contract';
import { AspectRatio, SimpleGrid, Text, UnstyledButton } from '@mantine/core';
import { BoxLayer } from '../boxes/BoxLayer';
import { Picture } from '../components/Picture';
import { useImages } from './use-images';
import { useWorkbench } from './workbench';

interface Props {
  ids: number[];
  columns: number;
  captions?: string[];
  /** Boxes to draw on each. */
  contents?: Label[];
  /** Makes them one button. */
  action?: { label: string; run: () => void };
}

/** A few images side by side. */
export function Thumbnails({ ids, columns, captions, contents, action }: Props) {
  const { status } = useWorkbench();
  const imageOf = useImages(ids);
  const grid = (
    <SimpleGrid cols={columns} spacing={4} verticalSpacing={4}>
      {ids.map((id, place) => {
        const image = imageOf(id);
        return (
          <div key={place} title={image?.path} style={{ minWidth: 0 }}>
            <AspectRatio bg="var(--line)" bdrs="sm" pos="relative" style={{ overflow: 'hidden' }}>
              {image ? (
                <Picture
                  status={status}
                  image={image}
                  size={contents ? 'preview' : 'thumbnail'}
                  style={contents && { objectFit: 'contain' }}
                />
              ) : (
                <div />
              )}
              {image && contents && (
                <BoxLayer image={image} annotation={{ label: contents[place], predicted: null }} />
              )}
            </AspectRatio>
            {captions && (
              <Text fz={11} c="dimmed" ta="center" truncate>
                {captions[place]}
              </Text>
            )}
          </div>
        );
      })}
    </SimpleGrid>
  );
  return action ? (
    <UnstyledButton aria-label={action.label} w="100%" bdrs="sm" onClick={action.run}>
      {grid}
    </UnstyledButton>
  ) : (
    grid
  );
}
