import { useDebouncedValue, useElementSize, useMergedRef } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { range } from 'd3';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useMemo,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type Ref,
} from 'react';
import { browsingKeys } from '../explorer/shortcuts';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
import { useAnnotations } from '../pictures/use-annotations';
import { useImages } from '../pictures/use-images';
import { useWorkbench } from '../workbench/workbench';
import { Cell } from './Cell';
import { badgesFor, captionOf } from './cell-text';
import { GAP, GridLayout, PADDING } from './grid-layout';
import classes from './Grid.module.css';

/** In pixels. A finer mask would not show on a thumbnail, and would slow the scrolling. */
const MASK_SIDE = 128;

export interface GridHandle {
  showDivider(): void;
}

const DIVIDER_HEIGHT = 36;
/** Images are loaded in pages of this many cells, one page ahead. */
const PAGE = 40;
/** While the scroll bar is dragged, only where it rests is loaded. */
const REST_MS = 80;

interface Props {
  label: string;
  explorer: Explorer;
  /** In place of the usual caption. */
  captionFor?: (id: number) => string | undefined;
  ref?: Ref<GridHandle>;
}

/** Draws only the rows in view, so its cost does not grow with the pool. */
export function Grid({ label, explorer, captionFor, ref }: Props) {
  const { task, items } = useWorkbench();
  const { shown, selection, lens, budget } = explorer;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width, height } = useElementSize<HTMLDivElement>();
  const scrollerRef = useMergedRef(scroller, measured);

  const hasDivider = lens.sort === 'rank' && budget > 0 && budget <= items.picks.length;
  const dividerAt = useMemo(
    () =>
      hasDivider
        ? shown.subarray(0, budget).filter((item) => items.rankOf(item) <= budget).length
        : undefined,
    [hasDivider, shown, items, budget],
  );
  const layout = useMemo(
    () => new GridLayout(width, shown.length, dividerAt),
    [width, shown.length, dividerAt],
  );
  const badgeOf = useMemo(() => badgesFor(shown, items, lens, budget), [shown, items, lens, budget]);

  const virtualizer = useVirtualizer({
    count: width > 0 ? layout.rowCount : 0,
    getScrollElement: () => scroller.current,
    estimateSize: (row) => (row === layout.dividerRow ? DIVIDER_HEIGHT : layout.cellSize),
    // A new function makes the virtualizer ask for the sizes again.
    getItemKey: useCallback((row: number) => (row === layout.dividerRow ? -1 : row), [layout]),
    gap: GAP,
    paddingStart: PADDING,
    paddingEnd: PADDING + DIVIDER_HEIGHT,
    scrollPaddingStart: PADDING,
    scrollPaddingEnd: PADDING,
    overscan: 2,
  });
  const rows = virtualizer.getVirtualItems();
  const [start] = layout.cellsOf(rows.at(0)?.index ?? 0);
  const [, end] = layout.cellsOf(rows.at(-1)?.index ?? 0);
  const [page] = useDebouncedValue(Math.floor(start / PAGE), REST_MS, { leading: true });
  const loaded = shown.subarray(
    PAGE * Math.max(0, page - 1),
    PAGE * (page + 2 + Math.ceil((end - start) / PAGE)),
  );
  const [imageOf, annotationOf] = [useImages(loaded), useAnnotations(task.Overlay ? loaded : [], MASK_SIDE)];

  useImperativeHandle(ref, () => ({
    showDivider: () => virtualizer.scrollToIndex(layout.dividerRow, { align: 'center' }),
  }));
  const showCell = (cell: number): void => {
    const row = layout.rowOf(cell);
    // Asking the virtualizer forces a layout, which is a waste at the top of a new list.
    if (row > 0 || virtualizer.scrollOffset) virtualizer.scrollToIndex(row);
  };
  const showCursor = useEffectEvent(() => showCell(selection.cell));
  const isLaidOut = width > 0;
  // Not when the cursor's image moves, as a kept one does: the user's place in the grid stays.
  useEffect(() => void (isLaidOut && showCursor()), [isLaidOut, lens, explorer.moves]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const cell = layout.step(
      selection.cell,
      event.key,
      Math.max(1, Math.floor(height / (layout.cellSize + GAP))),
    );
    if (cell === undefined)
      return browsingKeys(explorer, [
        ['space', () => explorer.select(selection.cell, 'toggle')],
        ['mod+space', () => explorer.select(selection.cell, 'toggle')],
      ])(event);
    event.preventDefault();
    explorer.select(cell, event.shiftKey ? 'range' : event.ctrlKey || event.metaKey ? 'move' : 'only');
  }

  function onClick(event: MouseEvent): void {
    const place = (event.target as Element).closest('[role=option]')?.ariaPosInSet;
    if (!place) return;
    const gesture = event.shiftKey ? 'range' : event.ctrlKey || event.metaKey ? 'toggle' : 'only';
    explorer.select(Number(place) - 1, gesture);
    if (event.detail === 2 && gesture === 'only') explorer.setViewer('viewing');
  }

  const drawCell = (cell: number) => {
    const item = shown[cell];
    return (
      <Cell
        key={item}
        id={`${id}-${cell}`}
        image={imageOf(item)}
        annotation={annotationOf(item)}
        cell={cell}
        count={shown.length}
        size={layout.cellSize}
        state={items.stateOf(item)}
        whyUnsendable={items.whyUnsendable(item)}
        badge={badgeOf(item)}
        caption={captionFor?.(item) ?? captionOf(item, items, lens)}
        selected={selection.ids.has(item)}
        isCursor={cell === selection.cell}
        dimmed={cell >= (dividerAt ?? Infinity)}
      />
    );
  };

  return (
    <div
      ref={scrollerRef}
      role="listbox"
      aria-label={label}
      aria-multiselectable
      aria-activedescendant={
        selection.cell >= start && selection.cell < end ? `${id}-${selection.cell}` : undefined
      }
      tabIndex={0}
      className={classes.scroller}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {rows.map((row) => (
          <div
            key={row.index}
            className={classes.row}
            style={{ top: row.start, height: row.size, insetInline: PADDING, gap: GAP }}
          >
            {row.index === layout.dividerRow ? (
              <div className={classes.divider}>The budget of {images(budget)} ends here</div>
            ) : (
              range(...layout.cellsOf(row.index)).map(drawCell)
            )}
          </div>
        ))}
        {width > 0 && end === shown.length && (
          <div aria-hidden className={classes.end} style={{ height: DIVIDER_HEIGHT }}>
            The end of {images(shown.length)}
          </div>
        )}
      </div>
    </div>
  );
}
