import { z } from 'zod';
import { FILE_KINDS } from '../../domain/machine/machine';

export type MenuCommand = 'new' | 'open' | 'close' | 'pool' | 'select' | 'send' | 'receive' | 'results';

/** What the desktop window can do and a browser cannot. */
export interface Desktop {
  /** Resolves to null if the user cancels. */
  pick: (request: PickRequest) => Promise<string | null>;
  reveal(path: string): Promise<void>;
  pathOf(file: File): string;
  /** From 0 to 1, more while the size is unknown, and null when no job runs. The machine stays awake meanwhile. */
  showProgress(share: number | null): void;
  /** For the menus and dialogs too, and for the next launch. */
  setColours(scheme: 'light' | 'dark'): void;
  /** Returns how to stop listening. */
  onCommand(listener: (command: MenuCommand) => void): () => void;
}

export const PickRequest = z.object({
  kind: z.enum(['folder', 'table', 'labels', 'features', 'project', 'new']),
  title: z.string(),
  /** For a new file or folder. */
  suggestedName: z.string().optional(),
  isProject: z.boolean().optional(),
});
export type PickRequest = z.infer<typeof PickRequest>;

/** None for a folder, or for something new. */
export function extensionsFor(kind: PickRequest['kind']): string[] {
  return kind === 'table' || kind === 'labels' || kind === 'features' ? FILE_KINDS[kind] : [];
}
