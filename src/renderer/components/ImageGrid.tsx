import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { range } from 'd3';
import {
  useCallback,
  useEffect,
  useId,
  useImperativeHandle,
  useMemo,
  useRef,
  type KeyboardEvent,
  type Ref,
} from 'react';
import type { Image, Status } from '../../main/api/contract';
import { GAP, GridLayout, PADDING } from './grid-layout';
import classes from './ImageGrid.module.css';
import { Picture } from './Picture';

export interface GridHandle {
  showDivider(): void;
}

interface Props {
  label: string;
  status: Status;
  count: number;
  /** Undefined while it loads. */
  imageAt: (cell: number) => Image | undefined;
  numbered?: boolean;
  /** The cells from `at` on are dimmed. */
  divider?: { at: number; text: string };
  selected: number;
  onSelect: (cell: number) => void;
  onCellsInView?: (start: number, end: number) => void;
  ref?: Ref<GridHandle>;
}

const DIVIDER_HEIGHT = 36;

/** Draws only the rows in view, so its cost does not grow with the pool. */
export function ImageGrid({
  label,
  status,
  count,
  imageAt,
  numbered,
  divider,
  selected,
  onSelect,
  onCellsInView,
  ref,
}: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width, height } = useElementSize<HTMLDivElement>();
  const scrollerRef = useMergedRef(scroller, measured);
  const layout = useMemo(() => new GridLayout(width, count, divider?.at), [width, count, divider?.at]);

  const virtualizer = useVirtualizer({
    count: width > 0 ? layout.rowCount : 0,
    getScrollElement: () => scroller.current,
    estimateSize: (row) => (row === layout.dividerRow ? DIVIDER_HEIGHT : layout.cellSize),
    // A new function makes the virtualizer ask for the sizes again.
    getItemKey: useCallback(
      (row: number) => `${row} ${layout.cellSize} ${row === layout.dividerRow}`,
      [layout],
    ),
    gap: GAP,
    paddingStart: PADDING,
    paddingEnd: PADDING,
    scrollPaddingStart: PADDING,
    scrollPaddingEnd: PADDING,
    overscan: 3,
  });
  const rows = virtualizer.getVirtualItems();
  const [start] = layout.cellsOf(rows.at(0)?.index ?? 0);
  const [, end] = layout.cellsOf(rows.at(-1)?.index ?? 0);
  useEffect(() => onCellsInView?.(start, end), [onCellsInView, start, end]);
  useImperativeHandle(ref, () => ({
    showDivider: () => virtualizer.scrollToIndex(layout.dividerRow, { align: 'center' }),
  }));

  function onKeyDown(event: KeyboardEvent): void {
    const cell = layout.step(selected, event.key, Math.max(1, Math.floor(height / (layout.cellSize + GAP))));
    if (cell === undefined) return;
    event.preventDefault();
    onSelect(cell);
    virtualizer.scrollToIndex(layout.rowOf(cell));
  }

  const drawCell = (cell: number) => {
    const image = imageAt(cell);
    return (
      <div
        key={cell}
        id={`${id}-${cell}`}
        role="option"
        aria-label={image?.path ?? 'Loading'}
        aria-selected={cell === selected}
        aria-posinset={cell + 1}
        aria-setsize={count}
        data-dimmed={(divider && cell >= divider.at) || undefined}
        className={classes.cell}
        style={{ width: layout.cellSize }}
        onClick={() => onSelect(cell)}
      >
        {image && <Picture status={status} image={image} size="thumbnail" />}
        {numbered && <span className={classes.badge}>{cell + 1}</span>}
      </div>
    );
  };

  return (
    <div
      ref={scrollerRef}
      role="listbox"
      aria-label={label}
      aria-activedescendant={selected >= start && selected < end ? `${id}-${selected}` : undefined}
      tabIndex={0}
      className={classes.scroller}
      onKeyDown={onKeyDown}
    >
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {rows.map((row) => (
          <div
            key={row.index}
            className={classes.row}
            style={{ top: row.start, height: row.size, insetInline: PADDING, gap: GAP }}
          >
            {row.index === layout.dividerRow ? (
              <div className={classes.divider}>{divider?.text}</div>
            ) : (
              range(...layout.cellsOf(row.index)).map(drawCell)
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
