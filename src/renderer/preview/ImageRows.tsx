import { Box, Group, Paper, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import { Tile } from '../pictures/Picture';
import { useImages } from '../pictures/use-images';
import { useWorkbench } from '../workbench/workbench';

interface Props<Row> {
  label: string;
  rows: Row[];
  /** What stands at the end of a row. */
  describe: (row: Row) => ReactNode;
}

const ROW_HEIGHT = 56;
const THUMBNAIL = 48;
const ROWS_IN_VIEW = 5.5;
/** Images are loaded in pages of this many rows, and only where the scroll bar rests. */
const PAGE = 20;
const REST_MS = 80;

/** A list of images with their paths. It draws only the rows in view, so it can be of any length. */
export function ImageRows<Row extends { id: number; path: string }>({ label, rows, describe }: Props<Row>) {
  const { status } = useWorkbench();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const drawn = virtualizer.getVirtualItems();
  const [page] = useDebouncedValue(Math.floor((drawn.at(0)?.index ?? 0) / PAGE), REST_MS);
  const imageOf = useImages(rows.slice(PAGE * page, PAGE * (page + 2)).map(({ id }) => id));

  return (
    <Paper
      ref={scroller}
      role="group"
      aria-label={label}
      tabIndex={0}
      withBorder
      mah={`min(${ROWS_IN_VIEW * ROW_HEIGHT}px, 40dvh)`}
      style={{ overflowY: 'auto' }}
    >
      <Box role="list" pos="relative" h={virtualizer.getTotalSize()}>
        {drawn.map(({ index, start }) => {
          const row = rows[index];
          return (
            <Group
              key={index}
              role="listitem"
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              gap="sm"
              pl={4}
              pr="sm"
              wrap="nowrap"
              style={{ position: 'absolute', top: start, height: ROW_HEIGHT, insetInline: 0 }}
            >
              {status.hasImages && <Tile image={imageOf(row.id)} w={THUMBNAIL} flex="none" />}
              <Text size="sm" flex={1} lineClamp={2} title={row.path}>
                {row.path}
              </Text>
              <Text size="sm" maw="50%" ta="right" lineClamp={2}>
                {describe(row)}
              </Text>
            </Group>
          );
        })}
      </Box>
    </Paper>
  );
}
