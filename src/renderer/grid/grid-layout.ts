const SMALLEST_CELL = 104;
export const GAP = 6;
export const PADDING = 12;

/** Where a grid's cells lie. A divider may cut it in two; the cells after it start a new row. */
export class GridLayout {
  readonly columns: number;
  readonly cellSize: number;
  readonly rowCount: number;
  /** The divider's own row, or `rowCount` if there is none. */
  readonly dividerRow: number;
  private readonly cut: number;

  constructor(
    width: number,
    private readonly count: number,
    dividerAt?: number,
  ) {
    const inner = width - 2 * PADDING + GAP;
    this.columns = Math.max(1, Math.floor(inner / (SMALLEST_CELL + GAP)));
    this.cellSize = Math.max(1, Math.floor(inner / this.columns) - GAP);
    this.cut = Math.min(dividerAt ?? count, count);
    this.dividerRow = Math.ceil(this.cut / this.columns);
    this.rowCount =
      this.dividerRow + (dividerAt === undefined ? 0 : 1 + Math.ceil((count - this.cut) / this.columns));
  }

  /** The cells of a row, from `start` up to `end`. The divider's has none. */
  cellsOf(row: number): [start: number, end: number] {
    if (row === this.dividerRow) return [this.cut, this.cut];
    const before = row < this.dividerRow;
    const start = before ? row * this.columns : this.cut + (row - this.dividerRow - 1) * this.columns;
    return [start, Math.min(start + this.columns, before ? this.cut : this.count)];
  }

  rowOf(cell: number): number {
    if (cell < this.cut) return Math.floor(cell / this.columns);
    return this.dividerRow + 1 + Math.floor((cell - this.cut) / this.columns);
  }

  /** The cell that a key leads to, if it is one that moves. */
  step(cell: number, key: string, rowsInView: number): number | undefined {
    const within = (target: number): number => Math.max(0, Math.min(this.count - 1, target));
    const down = (rows: number): number => {
      const from = this.rowOf(cell);
      const row = from + rows === this.dividerRow ? from + rows + Math.sign(rows) : from + rows;
      if (row < 0 || row >= this.rowCount) return Math.abs(rows) === 1 ? cell : within(rows * Infinity);
      const [start, end] = this.cellsOf(row);
      return Math.min(start + cell - this.cellsOf(from)[0], end - 1);
    };
    const moves: Partial<Record<string, () => number>> = {
      ArrowLeft: () => within(cell - 1),
      ArrowRight: () => within(cell + 1),
      ArrowUp: () => down(-1),
      ArrowDown: () => down(1),
      PageUp: () => down(-rowsInView),
      PageDown: () => down(rowsInView),
      Home: () => 0,
      End: () => this.count - 1,
    };
    return moves[key]?.();
  }
}
