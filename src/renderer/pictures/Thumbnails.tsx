import type { Label } from '../../main/api/contract';
import { SimpleGrid, UnstyledButton } from '@mantine/core';

import { SmallPrint } from '../components/text';
import { Tile } from './Picture';
import { useImages } from './use-images';

interface Props {
  ids: number[];
  columns: number;
  captions?: string[];
  /** To draw on them. */
  label?: Label;
  /** Makes them one button. */
  action?: { label: string; run: () => void };
}

/** A few images side by side. */
export function Thumbnails({ ids, columns, captions, label, action }: Props) {
  const imageOf = useImages(ids);
  const drawn = label && ({ size: 'preview', fit: 'contain', annotation: { label } } as const);
  const grid = (
    <SimpleGrid cols={columns} spacing={4} verticalSpacing={4}>
      {ids.map((id, place) => (
        <div key={place} title={imageOf(id)?.path} style={{ minWidth: 0 }}>
          <Tile image={imageOf(id)} {...drawn} />
          {captions && (
            <SmallPrint fz={11} ta="center" truncate>
              {captions[place]}
            </SmallPrint>
          )}
        </div>
      ))}
    </SimpleGrid>
  );
  if (!action) return grid;
  return (
    <UnstyledButton aria-label={action.label} w="100%" bdrs="sm" onClick={action.run}>
      {grid}
    </UnstyledButton>
  );
}
