import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';

const PARTIAL_CONTENT = 206;

/** Fetches what `file` still lacks of its `bytes`. It heeds HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own fetch does not. */
export async function download(
  url: string,
  file: string,
  bytes: number,
  signal: AbortSignal,
  report: (done: number) => Promise<void>,
): Promise<void> {
  const had = (await stat(file).catch(() => undefined))?.size ?? 0;
  if (had >= bytes) return;
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const headers = had > 0 ? { range: `bytes=${had}-` } : undefined;
    const { ok, status, body } = await fetch(url, { dispatcher, headers, signal });
    if (!ok || !body) throw new Error(`status ${status}`);
    // A server that knows no ranges starts again.
    const start = status === PARTIAL_CONTENT ? had : 0;
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      let done = start;
      for await (const chunk of chunks) {
        yield chunk;
        if ((done += chunk.length) > bytes) return;
        await report(done);
      }
    }
    await pipeline(
      counted(body as AsyncIterable<Uint8Array>),
      createWriteStream(file, { flags: start > 0 ? 'a' : 'w' }),
    );
  } finally {
    await dispatcher.destroy();
  }
}
