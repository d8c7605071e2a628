/** What the grid, the map and the viewer all show as selected. */
export interface Selection {
  /** The one that the keys move and the details are of. */
  cursor: number;
  /** Where it was. If it leaves the view, what takes its place gets the cursor. */
  cell: number;
  /** Where a range starts. */
  anchor: number;
  ids: ReadonlySet<number>;
  /** An undo has come back to it. Its images may not be in view again yet, and are the ones to act on all the same. */
  isReturn?: boolean;
}

/** `move` leaves the selected ones as they are. */
export type Gesture = 'only' | 'toggle' | 'range' | 'move';

export const NOTHING: Selection = { cursor: -1, cell: 0, anchor: -1, ids: new Set() };

/** The selection as far as it is in view, so that no action reaches an image that is not. */
export function within(shown: Int32Array, { cursor, cell, anchor, ids }: Selection): Selection {
  if (shown.length === 0) return NOTHING;
  const found = shown[cell] === cursor ? cell : shown.indexOf(cursor);
  const place = found < 0 ? Math.min(cell, shown.length - 1) : found;
  const isAlone = ids.size === 0 || (ids.size === 1 && ids.has(cursor));
  const left = isAlone ? [] : shown.filter((id) => ids.has(id));
  return { cursor: shown[place], cell: place, anchor, ids: new Set(left.length > 0 ? left : [shown[place]]) };
}

export function withGesture(
  shown: Int32Array,
  selection: Selection,
  cell: number,
  gesture: Gesture,
): Selection {
  const cursor = shown[cell];
  if (gesture === 'only') return { cursor, cell, anchor: cursor, ids: new Set([cursor]) };
  if (gesture === 'move') return { ...selection, cursor, cell };
  if (gesture === 'toggle') {
    const ids = new Set(selection.ids);
    if (!ids.delete(cursor)) ids.add(cursor);
    return { cursor, cell, anchor: cursor, ids };
  }
  const found = shown.indexOf(selection.anchor);
  const from = found < 0 ? selection.cell : found;
  return {
    cursor,
    cell,
    anchor: shown[from],
    ids: new Set(shown.subarray(Math.min(from, cell), Math.max(from, cell) + 1)),
  };
}

export function selectionOf(shown: Int32Array, ids: Iterable<number>): Selection {
  const chosen = new Set(ids);
  const cell = Math.max(
    0,
    shown.findIndex((id) => chosen.has(id)),
  );
  return { cursor: shown[cell], cell, anchor: shown[cell], ids: chosen };
}

/** The next image that is not selected, or at the end, the last one. */
export function beyond(shown: Int32Array, { cell, ids }: Selection): Selection {
  const next = shown.findIndex((id, place) => place >= cell && !ids.has(id));
  return withGesture(shown, NOTHING, next < 0 ? cell : next, 'only');
}
