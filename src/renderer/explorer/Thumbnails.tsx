import { AspectRatio, SimpleGrid, Text, UnstyledButton } from '@mantine/core';
import { Picture } from '../components/Picture';
import { useImages } from './use-images';
import { useWorkbench } from './workbench';

interface Props {
  ids: number[];
  columns: number;
  captions?: string[];
  /** Makes them one button. */
  action?: { label: string; run: () => void };
}

/** A few images side by side. */
export function Thumbnails({ ids, columns, captions, action }: Props) {
  const { status } = useWorkbench();
  const imageOf = useImages(ids);
  const grid = (
    <SimpleGrid cols={columns} spacing={4} verticalSpacing={4}>
      {ids.map((id, place) => {
        const image = imageOf(id);
        return (
          <div key={id} title={image?.path} style={{ minWidth: 0 }}>
            <AspectRatio bg="var(--line)" bdrs="sm" style={{ overflow: 'hidden' }}>
              {image ? <Picture status={status} image={image} size="thumbnail" /> : <div />}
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
