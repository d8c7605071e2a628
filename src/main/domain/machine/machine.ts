import { z } from 'zod';
import { Message } from '../values/message';

export const Device = z.object({
  backend: z.enum(['tensorflow', 'webgpu', 'wasm']),
  gpu: z.boolean(),
  /** For people: "CUDA · RTX 4090". */
  device: z.string(),
  /** What would make it faster. */
  advice: z.array(Message),
});

export const FolderContents = z.object({
  folder: z.string(),
  parent: z.string().nullable(),
  separator: z.string(),
  entries: z.array(
    z.object({ name: z.string(), path: z.string(), kind: z.enum(['folder', 'project', 'file']) }),
  ),
});

export const Model = z.object({
  name: z.string(),
  repository: z.string(),
  bytes: z.int(),
  installed: z.boolean(),
  /** False if the environment forbids downloads. */
  mayDownload: z.boolean(),
});

export type Device = z.infer<typeof Device>;
export type FolderContents = z.infer<typeof FolderContents>;
export type Model = z.infer<typeof Model>;

/** The extensions of the kinds of file that a picker may be asked for. */
export const FILE_KINDS = {
  table: ['csv', 'tsv', 'txt', 'xlsx'],
  labels: ['csv', 'tsv', 'txt', 'xlsx', 'json', 'jsonl', 'manifest', 'xml', 'yaml', 'yml', 'zip'],
  features: ['npy', 'parquet', 'csv', 'tsv', 'onnx'],
};
