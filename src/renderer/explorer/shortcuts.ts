import { getHotkeyHandler, type HotkeyItem } from '@mantine/hooks';
import type { KeyboardEvent } from 'react';
import { focusLabelField } from '../editors/LabelField';
import type { Explorer } from './use-explorer';

export const SHORTCUTS: [keys: string, action: string][] = [
  ['Arrows', 'Move. With Shift, select a range'],
  ['Ctrl Arrows', 'Move, and leave the selection'],
  ['Space', 'Add to the selection, or take out'],
  ['Ctrl A', 'Select all'],
  ['Enter', 'Open the viewer'],
  ['K', 'Keep'],
  ['X', 'Never send'],
  ['B', 'After that, never send its burst'],
  ['U', 'Take a decision away'],
  ['S', 'More like this'],
  ['L', 'Type a label. Tab completes it'],
  ['Ctrl Z', 'Undo. With Shift, redo'],
  ['Z', 'In the viewer, actual size'],
  [', and .', 'In the viewer, the frame before or after'],
];

/** The keys that act on the selection, wherever it is shown. */
export function actionKeys(
  explorer: Explorer,
  more: HotkeyItem[],
): (event: KeyboardEvent<HTMLElement>) => void {
  const andMoveOn = (action: () => void) => (): void => {
    action();
    explorer.moveOn();
  };
  const handle = getHotkeyHandler([
    ['K', andMoveOn(() => explorer.decide('keep'))],
    ['X', andMoveOn(() => explorer.decide('exclude'))],
    ['B', explorer.excludeBursts],
    ['U', () => explorer.decide(null)],
    ['S', () => explorer.showSimilar()],
    ['L', focusLabelField],
    ...more,
  ]);
  return (event) => {
    if (explorer.shown.length > 0 && !(event.target instanceof HTMLInputElement)) handle(event);
  };
}

/** Those of the grid and the map. */
export function browsingKeys(explorer: Explorer, more: HotkeyItem[] = []) {
  return actionKeys(explorer, [
    ['Enter', () => explorer.setViewer('viewing')],
    ['mod+A', () => explorer.selectAll()],
    ['Escape', () => explorer.select(explorer.selection.cell, 'only')],
    ...more,
  ]);
}
