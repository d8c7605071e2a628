import { z } from 'zod';

/** What the desktop window can do and a browser cannot. */
export interface Desktop {
  /** Resolves to null if the user cancels. */
  pick: (request: PickRequest) => Promise<string | null>;
  reveal(path: string): Promise<void>;
  pathOf(file: File): string;
}

/** The extensions of the kinds of file that a picker may be asked for. */
export const FILE_KINDS = {
  table: ['csv', 'tsv', 'txt', 'xlsx'],
  labels: ['csv', 'tsv', 'txt', 'xlsx', 'json', 'jsonl', 'manifest', 'xml', 'zip'],
  features: ['npy', 'parquet', 'csv', 'tsv', 'onnx'],
};

export const PickRequest = z.object({
  kind: z.enum(['folder', 'table', 'labels', 'features', 'project', 'new']),
  title: z.string(),
  /** For a new file or folder. */
  suggestedName: z.string().optional(),
});
export type PickRequest = z.infer<typeof PickRequest>;

/** None for a folder, or for something new. */
export function extensionsFor(kind: PickRequest['kind']): string[] {
  return kind === 'table' || kind === 'labels' || kind === 'features' ? FILE_KINDS[kind] : [];
}
