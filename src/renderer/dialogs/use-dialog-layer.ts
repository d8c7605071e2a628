import { useEffect, useId } from 'react';
import { Observable, useObserved } from '../observable';

/** Mantine's own for a dialog. Its menus and tooltips are at 300. */
const LOWEST_Z_INDEX = 200;

/** The open dialogs, from the bottom. */
const stack = new Observable<string[]>([]);

/** Where a dialog lies among the open ones. Mantine would close them all on one Escape. */
export function useDialogLayer(opened: boolean): { zIndex: number; isOnTop: boolean } {
  const id = useId();
  useEffect(() => {
    if (!opened) return undefined;
    stack.set([...stack.value, id]);
    // Later, so that the key that closed this dialog does not reach the one below.
    return () => void setTimeout(() => stack.set(stack.value.toSpliced(stack.value.indexOf(id), 1)));
  }, [opened, id]);
  const layers = useObserved(stack);
  const depth = layers.includes(id) ? layers.lastIndexOf(id) : layers.length;
  return { zIndex: LOWEST_Z_INDEX + depth, isOnTop: depth >= layers.length - 1 };
}
