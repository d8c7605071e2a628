import { getHotkeyHandler, useWindowEvent, type HotkeyItem } from '@mantine/hooks';
import { createContext, use } from 'react';
import type { LabelClass, Pictured, WorkImage } from '../../main/api/contract';
import type { Assistant, TaskPage } from '../editors/task-page';
import type { SittingStore } from './store';

/** Nobody has seen a screen in less, so a key that comes sooner was meant for the last one. */
export const LEAST_LOOK_MS = 250;

/** What the parts of a sitting's screen share. */
export interface Desk {
  store: SittingStore;
  task: TaskPage;
  classes: LabelClass[];
  mayAddClasses: boolean;
  assistant?: Assistant;
  images: Map<number, WorkImage>;
  urlOf: (picture: Pictured, size: 'thumbnail' | 'preview' | 'original') => string;
  /** Something else has the person's attention, and their keys. */
  isPaused: boolean;
  /** The seconds of work since it was last called. */
  lap: () => number;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  return use(DeskContext) as Desk;
}

/** Wherever the focus is, but in a field. The part that has it may be gone with the last key. */
export function useKeys(isPaused: boolean, hotkeys: HotkeyItem[]): void {
  useWindowEvent('keydown', (event) => {
    if (!isPaused && !(event.target as Element).matches('input, select, [role=slider]'))
      getHotkeyHandler(hotkeys)(event);
  });
}
