import { Button, Group, Tabs, VisuallyHidden } from '@mantine/core';
import { IconFilterOff } from '@tabler/icons-react';
import type { ComponentProps, ReactNode, Ref } from 'react';
import { Notice } from '../components/Notice';
import { Panes } from '../components/Panes';
import { Lead } from '../components/text';
import { Details } from '../details/Details';
import { Choice } from '../fields/Choice';
import { Grid, type GridHandle } from '../grid/Grid';
import { availableSorts, SORTS } from '../items/sorting';
import { MapView } from '../map/MapView';
import { SearchBar } from '../search/SearchBar';
import { Activity } from '../shell/Activity';
import { goTo, usePlace } from '../use-place';
import { Viewer } from '../viewer/Viewer';
import { UndoButton, useUndoKey } from '../workbench/undo';
import { useWorkbench } from '../workbench/workbench';
import { ActiveFilters } from './ActiveFilters';
import { FilterMenu } from './FilterMenu';
import { ShortcutHelp } from './ShortcutHelp';
import type { Explorer } from './use-explorer';
import classes from './Views.module.css';

interface Props extends Pick<ComponentProps<typeof Panes>, 'controls' | 'summary' | 'action'> {
  explorer: Explorer;
  lead?: string;
  grid: { label: string; whenEmpty: ReactNode };
  gridRef?: Ref<GridHandle>;
  /** Those beside the grid and the map. */
  views: Record<string, { title: string; content: ReactNode }>;
}

/** A step that shows images: its controls, its views, and the details of what is selected. */
export function ExplorerStep({ explorer, lead, controls, summary, action, grid, gridRef, views }: Props) {
  const { status, items, edits, surveying, mapping } = useWorkbench();
  const place = usePlace();
  const { lens, usual, shown, look } = explorer;
  useUndoKey();

  const nothingPasses = (
    <Notice icon={IconFilterOff} title="No image passes these filters" text="Remove one of them, or all.">
      <Button variant="default" onClick={() => look(usual)}>
        Clear the filters
      </Button>
    </Notice>
  );
  const whenEmpty = lens.filter === usual.filter ? grid.whenEmpty : nothingPasses;
  const all: Props['views'] = {
    grid: {
      title: 'Grid',
      content: shown.length > 0 ? <Grid label={grid.label} ref={gridRef} explorer={explorer} /> : whenEmpty,
    },
    map: { title: 'Map', content: shown.length > 0 ? <MapView explorer={explorer} /> : whenEmpty },
    ...views,
  };
  const view = place.view && Object.hasOwn(all, place.view) ? place.view : 'grid';
  const showsImages = !Object.hasOwn(views, view);
  const sorts = new Set([...availableSorts(items, lens.filter.only !== undefined), lens.sort]);

  const activities = (
    <>
      <Activity name="Refilling" {...edits} />
      {view === 'grid' && <Activity name="Survey" {...surveying} />}
      {view === 'grid' && <Activity name="Map" {...mapping} />}
      <VisuallyHidden aria-live="polite">{edits.last}</VisuallyHidden>
    </>
  );

  return (
    <Panes
      {...{ controls, summary, action, activities }}
      details={showsImages && shown.length > 0 && <Details explorer={explorer} />}
    >
      <Tabs
        className={classes.views}
        value={view}
        onChange={(next) => goTo({ ...place, view: next ?? undefined })}
      >
        {lead && (
          <Lead px="md" pt="sm" pb={2}>
            {lead}
          </Lead>
        )}
        <div className={classes.toolbar}>
          <Tabs.List className={classes.tabs} aria-label="View">
            {Object.entries(all).map(([name, { title }]) => (
              <Tabs.Tab key={name} value={name} className={classes.tab}>
                {title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Group gap={6} p={6}>
            {showsImages && <FilterMenu explorer={explorer} />}
            {view === 'grid' && (
              <Choice
                size="xs"
                w={152}
                aria-label="Sort"
                choices={Object.fromEntries([...sorts].map((sort) => [sort, SORTS[sort]]))}
                value={lens.sort}
                onChange={(sort) => look({ ...lens, sort })}
              />
            )}
            <UndoButton />
            <ShortcutHelp />
          </Group>
        </div>
        {status.hasImages && <SearchBar explorer={explorer} hidden={!showsImages} />}
        {showsImages && <ActiveFilters explorer={explorer} />}
        {Object.entries(all).map(([name, { content }]) => (
          <Tabs.Panel key={name} value={name} className={classes.panel}>
            {name === view && content}
          </Tabs.Panel>
        ))}
      </Tabs>
      <Viewer explorer={explorer} />
    </Panes>
  );
}
