import { Stack, UnstyledButton } from '@mantine/core';
import { rollups, sort } from 'd3';
import { useMemo } from 'react';

import { ClassBars } from '../charts/ClassBars';
import { SmallButton } from '../components/buttons';
import { PanelTitle } from '../components/text';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
import { Tile } from '../pictures/Picture';
import { Thumbnails } from '../pictures/Thumbnails';
import { useAnnotations } from '../pictures/use-annotations';
import { useImages } from '../pictures/use-images';
import { useWorkbench } from '../workbench/workbench';
import { About, ImageHeading } from './About';
import { Actions, ClearButton } from './Actions';

const PREVIEWED = 12;

/** The pane beside the grid and the map. */
export function Details({ explorer }: { explorer: Explorer }) {
  // The viewer has the same controls, and covers these.
  if (explorer.viewer) return null;
  return explorer.selection.ids.size > 1 ? <Several explorer={explorer} /> : <One explorer={explorer} />;
}

function One({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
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
        <Tile
          {...{ image, annotation }}
          size="preview"
          fit="contain"
          region={items.pickOf(id)?.region}
          ratio={4 / 3}
          bg="var(--canvas)"
          bdrs="md"
        />
      </UnstyledButton>
      <ImageHeading id={id} image={image} />
      <SelectionActions explorer={explorer} />
      {image && <About image={image} explorer={explorer} />}
    </Stack>
  );
}

function Several({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const ids = useMemo(() => [...explorer.selection.ids], [explorer.selection.ids]);
  const classes = useMemo(
    () => Object.fromEntries(sort(tally(ids.flatMap((id) => items.namesFor(id))), ([, count]) => -count)),
    [ids, items],
  );
  const showOnly = (): void => explorer.openList('The selection', ids);
  return (
    <Stack gap="sm">
      <PanelTitle>{images(ids.length)} selected</PanelTitle>
      <Thumbnails ids={ids.slice(0, PREVIEWED)} columns={4} />
      <SmallButton onClick={showOnly}>Show only these</SmallButton>
      <SelectionActions explorer={explorer} />
      <ClassBars label="Classes, labeled or likely" classes={classes} />
    </Stack>
  );
}

function SelectionActions({ explorer }: { explorer: Explorer }) {
  const { task, items, classes } = useWorkbench();
  const { ids } = explorer.selection;
  const counts = useMemo(() => tally([...ids].flatMap((id) => items.classesOf(id))), [ids, items]);
  return (
    <>
      <Actions explorer={explorer} />
      <task.SelectionEditor
        classes={classes}
        present={counts.map(([name, count]) => [name, count === ids.size])}
        onGive={explorer.give}
        onToggle={explorer.tag}
        onOpenViewer={() => explorer.setViewer('viewing')}
      />
      <ClearButton explorer={explorer} />
    </>
  );
}

function tally(names: string[]): [name: string, count: number][] {
  return rollups(names, ({ length }) => length, String);
}
