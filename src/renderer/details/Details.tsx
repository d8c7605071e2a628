import { Box, Button, Stack, Title, UnstyledButton } from '@mantine/core';
import { rollups, sort } from 'd3';
import { useMemo } from 'react';
import { ClassBars } from '../components/ClassBars';
import { Picture } from '../components/Picture';
import { Thumbnails } from '../explorer/Thumbnails';
import type { Explorer } from '../explorer/use-explorer';
import { useImages } from '../explorer/use-images';
import { useWorkbench } from '../explorer/workbench';
import { images } from '../format';
import { About, Heading } from './About';
import { Actions } from './Actions';
import { ClearButton } from './ClearButton';
import { LabelField } from './LabelField';

const PREVIEWED = 12;

/** The pane beside the grid and the map. */
export function Details({ explorer }: { explorer: Explorer }) {
  // The viewer has the same controls, and covers these.
  if (explorer.viewer) return null;
  return explorer.selection.ids.size > 1 ? <Several explorer={explorer} /> : <One explorer={explorer} />;
}

function One({ explorer }: { explorer: Explorer }) {
  const { status } = useWorkbench();
  const [id] = explorer.selection.ids;
  const image = useImages([id])(id);
  return (
    <Stack gap="sm">
      <UnstyledButton
        aria-label="Open the viewer"
        bdrs="md"
        style={{ cursor: 'zoom-in' }}
        onClick={() => explorer.setViewer('viewing')}
      >
        <Box bg="var(--canvas)" bdrs="md" style={{ overflow: 'hidden', aspectRatio: 4 / 3 }}>
          {image && (
            <Picture
              status={status}
              image={image}
              size="preview"
              style={{ width: '100%', height: '100%', objectFit: 'contain' }}
            />
          )}
        </Box>
      </UnstyledButton>
      <Heading id={id} image={image} />
      <Actions explorer={explorer} />
      <LabelField explorer={explorer} />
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
      ids,
      ({ length }) => length,
      (id) => items.classOf(id) ?? '',
    );
    return Object.fromEntries(sort(counts, ([, count]) => -count).filter(([name]) => name));
  }, [ids, items]);
  const showOnly = (): void => explorer.openList('The selection', ids);
  return (
    <Stack gap="sm">
      <Title order={2} size="h5">
        {images(ids.length)} selected
      </Title>
      <Thumbnails ids={ids.slice(0, PREVIEWED)} columns={4} />
      <Button variant="default" size="xs" onClick={showOnly}>
        Show only these
      </Button>
      <Actions explorer={explorer} />
      <LabelField explorer={explorer} />
      <ClearButton explorer={explorer} />
      <ClassBars label="Classes, labeled or likely" classes={classes} />
    </Stack>
  );
}
