import { useEffect, useId, useSyncExternalStore } from 'react';

/** Mantine's own for a dialog. Its menus and tooltips are at 300. */
const LOWEST_Z_INDEX = 200;

/** The open dialogs, from the bottom. */
let stack: string[] = [];
const listeners = new Set<() => void>();

function restack(next: string[]): void {
  stack = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Where a dialog lies among the open ones. Mantine would close them all on one Escape. */
export function useDialogLayer(opened: boolean): { zIndex: number; isOnTop: boolean } {
  const id = useId();
  useEffect(() => {
    if (!opened) return undefined;
    restack([...stack, id]);
    // Later, so that the key that closed this dialog does not reach the one below.
    return () => void setTimeout(() => restack(stack.toSpliced(stack.indexOf(id), 1)));
  }, [opened, id]);
  const layers = useSyncExternalStore(subscribe, () => stack);
  const depth = layers.includes(id) ? layers.lastIndexOf(id) : layers.length;
  return { zIndex: LOWEST_Z_INDEX + depth, isOnTop: depth >= layers.length - 1 };
}
