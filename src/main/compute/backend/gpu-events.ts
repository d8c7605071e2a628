import { EventEmitter } from 'node:events';

/** Lets the host of a process hear of the GPU without loading TensorFlow.js. */
export const gpuEvents = new EventEmitter<{
  /** Whether a crash from now on may be a GPU's fault. */
  using: [inUse: boolean];
  /** Its results can no longer be trusted. WebGPU throws nothing then, and returns zeros. */
  failed: [reason: string];
}>();
