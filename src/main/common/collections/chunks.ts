export function* chunksOf<T>(values: T[], size: number): Generator<T[]> {
  for (let start = 0; start < values.length; start += size) yield values.slice(start, start + size);
}

/** As few as hold at most `most` each, and of about one size. */
export function evenChunksOf<T>(values: T[], most: number): T[][] {
  return [...chunksOf(values, Math.ceil(values.length / Math.ceil(values.length / most)))];
}

export async function* chunksOfStream<T>(values: AsyncIterable<T>, size: number): AsyncGenerator<T[]> {
  const chunk: T[] = [];
  for await (const value of values) if (chunk.push(value) === size) yield chunk.splice(0);
  if (chunk.length > 0) yield chunk;
}
