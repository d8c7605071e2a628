/** A value, with those that undo and redo lead to. The nearest of each is last. */
export interface History<Value> {
  past: Value[];
  now: Value;
  future: Value[];
}

const MOST_UNDONE = 500;

export function historyFrom<Value>(now: Value): History<Value> {
  return { past: [], now, future: [] };
}

/** As a step that undo takes back. */
export function recorded<Value>({ past, now }: History<Value>, next: Value): History<Value> {
  return { past: [...past.slice(1 - MOST_UNDONE), now], now: next, future: [] };
}

export function undone<Value>(history: History<Value>): History<Value> {
  const { past, now, future } = history;
  return past.length > 0
    ? { past: past.slice(0, -1), now: past[past.length - 1], future: [...future, now] }
    : history;
}

export function redone<Value>(history: History<Value>): History<Value> {
  const { past, now, future } = history;
  return future.length > 0
    ? { past: [...past, now], now: future[future.length - 1], future: future.slice(0, -1) }
    : history;
}
