import { Box, Stack, UnstyledButton } from '@mantine/core';
import { rollups, sort } from 'd3';
import { useMemo } from 'react';
import { BoxLayer } from '../boxes/BoxLayer';
import { ClassBars } from '../charts/ClassBars';
import { SmallButton } from '../components/buttons';
import { Picture } from '../components/Picture';
import { PanelTitle } from '../components/text';
import { Thumbnails } from '../explorer/Thumbnails';
import { useAnnotations } from '../explorer/use-annotations';
import type { Explorer } from '../explorer/use-explorer';
import { useImages } from '../explorer/use-images';
import { useWorkbench } from '../explorer/workbench';
import { images } from '../format';
import { About, Heading } from './About';
import { Actions } from './Actions';
import { ClearButton } from './ClearButton';
import { SelectionLabels } from './SelectionLabels';

const PREVIEWED = 12;

/** The pane beside the grid and the map. */
export function Details({ explorer }: { explorer: Explorer }) {
  // The viewer has the same controls, and covers these.
  if (explorer.viewer) return null;
  return explorer.selection.ids.size > 1 ? <Several explorer={explorer} /> : <One explorer={explorer} />;
}

function One({ explorer }: { explorer: Explorer }) {
  const { status, items } = useWorkbench();
  const [id] = explorer.selection.ids;
  const annotation = useAnnotations([id])(id);
  const image = useImages([id])(id);
  return (
    <Stack gap="sm">
      <UnstyledButton
        aria-label="Open the viewer"
        bdrs="md"
        style={{ cursor: 'zoom-in' }}
        onClick={() => explorer.setViewer('viewing')}
      >
        <Box pos="relative" bg="var(--canvas)" bdrs="md" style={{ overflow: 'hidden', aspectRatio: 4 / 3 }}>
          {image && (
            <Picture
              status={status}
              image={image}
              size="preview"
              style={{ width: '100%', height: '100%', objectFit: 'contain' }}
            />
          )}
          {image && <BoxLayer {...{ image, annotation }} region={items.pickOf(id)?.region} />}
        </Box>
      </UnstyledButton>
      <Heading id={id} image={image} />
      <Actions explorer={explorer} />
      <SelectionLabels explorer={explorer} />
      <ClearButton explorer={explorer} />
      {image && <About image={image} explorer={explorer} />}
    </Stack>
  );
}

function Several({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const ids = useMemo(() => [...explorer.selection.ids], [explorer.selection.ids]);
  const classes = useMemo(() => {
    const counts = rollups(
      ids.flatMap((id) => items.namesFor(id)),
      ({ length }) => length,
      String,
    );
    return Object.fromEntries(sort(counts, ([, count]) => -count));
  }, [ids, items]);
  const showOnly = (): void => explorer.openList('The selection', ids);
  return (
    <Stack gap="sm">
      <PanelTitle>{images(ids.length)} selected</PanelTitle>
      <Thumbnails ids={ids.slice(0, PREVIEWED)} columns={4} />
      <SmallButton onClick={showOnly}>Show only these</SmallButton>
      <Actions explorer={explorer} />
      <SelectionLabels explorer={explorer} />
      <ClearButton explorer={explorer} />
      <ClassBars label="Classes, labeled or likely" classes={classes} />
    </Stack>
  );
}
