import { oc } from '@orpc/contract';
import { z } from 'zod';
import { path } from './fields';
import { job } from './jobs';

const Device = z.object({
  backend: z.enum(['tensorflow', 'webgpu', 'wasm']),
  gpu: z.boolean(),
  device: z.string(),
  advice: z.array(z.string()),
});

const Listing = z.object({
  folder: z.string(),
  parent: z.string().nullable(),
  separator: z.string(),
  entries: z.array(
    z.object({ name: z.string(), path: z.string(), kind: z.enum(['folder', 'project', 'file']) }),
  ),
});

const Model = z.object({ name: z.string(), repository: z.string(), bytes: z.int(), installed: z.boolean() });

export const machine = {
  device: job(Device),
  setUpTensorflow: job(Device).input(z.object({ prefix: path('prefix').optional() })),
  model: oc.output(Model),
  /** Calling it is the user's consent to the download, unless it names a folder to copy from. */
  setUpModel: job(Model).input(z.object({ from: path('folder').optional() })),
  recentProjects: oc.output(
    z.array(z.object({ project: z.string(), name: z.string(), openedAt: z.string() })),
  ),
  /** For the picker that a browser needs. With no folder, the user's own. */
  listFolder: oc.input(z.object({ folder: z.string().optional() })).output(Listing),
};

export type Device = z.infer<typeof Device>;
export type Listing = z.infer<typeof Listing>;
export type Model = z.infer<typeof Model>;
