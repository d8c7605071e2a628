import { availableParallelism } from 'node:os';
import type { Pace } from '../extractor';

/** Each has its own copy of the model. */
const MOST_CPU_PROCESSES = 8;
const CPU_BATCH_SIZE = 8;
/** One batch is sent and normalised, and one read back, while a third is on the device. */
const GPU_PROCESSES = 3;
/** Generous for a small vision transformer, so that a desktop keeps its share of the device. */
const GPU_BYTES_PER_IMAGE = 32e6;
const GPU_BATCH_SIZES = { least: 16, most: 128 };

/**
 * How to keep a provider busy. On the CPU, processes that each take their own images do a quarter more than
 * threads that share one. `gpuBytes` is the device's memory, where it is known.
 */
export function paceFor(
  provider: string,
  gpuBytes = 0,
  cores = availableParallelism(),
): Pace & { threads: number } {
  if (provider === 'cpu') {
    const threads = Math.ceil(cores / MOST_CPU_PROCESSES);
    return { batchSize: CPU_BATCH_SIZE, inFlight: Math.ceil(cores / threads), threads };
  }
  const { least, most } = GPU_BATCH_SIZES;
  const fits = Math.floor(gpuBytes / GPU_PROCESSES / GPU_BYTES_PER_IMAGE);
  return { batchSize: Math.max(least, Math.min(most, fits)), inFlight: GPU_PROCESSES, threads: 1 };
}
