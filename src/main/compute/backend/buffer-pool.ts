/** Room for the tiles that a loop goes round with, and little of any GPU. */
const MOST_IDLE_BYTES = 256e6;

const kindOf = (size: number, usage: number): string => `${size} ${usage}`;

/**
 * Takes the place of the WebGPU back end's `BufferManager`, whose members it has. That one keeps every buffer for
 * another tensor of exactly its size, so work on parts of many sizes fills the GPU. This one frees the longest idle.
 */
export class BufferPool {
  numBytesUsed = 0;
  numBytesAllocated = 0;
  peakBytes = 0;
  mostIdleBytes = MOST_IDLE_BYTES;
  /** Here and in each kind, the longest idle is the first. */
  private readonly idle = new Set<GPUBuffer>();
  private readonly idleOfKind = new Map<string, GPUBuffer[]>();

  constructor(private readonly device: GPUDevice) {}

  acquireBuffer(size: number, usage: number, mappedAtCreation = false, reuse = true): GPUBuffer {
    this.numBytesUsed += size;
    const spare = reuse ? this.idleOfKind.get(kindOf(size, usage))?.at(-1) : undefined;
    if (spare) return this.take(spare);
    this.numBytesAllocated += size;
    this.peakBytes = Math.max(this.peakBytes, this.numBytesAllocated);
    return this.device.createBuffer({ size, usage, mappedAtCreation });
  }

  /** The back end releases a buffer only after it has submitted the commands that use it, so it is safe to destroy. */
  releaseBuffer(buffer: GPUBuffer, reuse = true): void {
    this.numBytesUsed -= buffer.size;
    if (!reuse) return this.destroy(buffer);
    const kind = kindOf(buffer.size, buffer.usage);
    this.idle.add(buffer);
    this.idleOfKind.set(kind, [...(this.idleOfKind.get(kind) ?? []), buffer]);
    this.shrinkTo(this.mostIdleBytes);
  }

  dispose(): void {
    this.shrinkTo(0);
  }

  private shrinkTo(idleBytes: number): void {
    for (const buffer of this.idle) {
      if (this.numBytesAllocated - this.numBytesUsed <= idleBytes) return;
      this.destroy(this.take(buffer));
    }
  }

  private take(buffer: GPUBuffer): GPUBuffer {
    const kind = kindOf(buffer.size, buffer.usage);
    const others = this.idleOfKind.get(kind)?.filter((other) => other !== buffer) ?? [];
    if (others.length > 0) this.idleOfKind.set(kind, others);
    else this.idleOfKind.delete(kind);
    this.idle.delete(buffer);
    return buffer;
  }

  private destroy(buffer: GPUBuffer): void {
    this.numBytesAllocated -= buffer.size;
    buffer.destroy();
  }
}
