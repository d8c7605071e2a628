import { z } from 'zod';

const Entry = z.object({ dtype: z.literal('F32'), data_offsets: z.tuple([z.int(), z.int()]) });

/** Gives the float32 tensors of a safetensors file by name: the length of a JSON header, the header, and the data. */
export function safetensorsIn(bytes: Buffer): (name: string) => Float32Array {
  const start = 8 + Number(bytes.readBigUInt64LE());
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(bytes.toString('utf8', 8, start)));
  return (name) => {
    const [from, to] = Entry.parse(header[name]).data_offsets;
    // A copy, since the data need not be aligned.
    return new Float32Array(new Uint8Array(bytes.subarray(start + from, start + to)).buffer);
  };
}
