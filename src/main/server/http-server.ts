import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { BodyLimitPlugin, RPCHandler } from '@orpc/server/node';
import sirv from 'sirv';
import { textOf } from '../api/contract';
import type { Labelpick, PictureSize } from '../api/labelpick';
import { packageFile } from '../common/files/installation';
import { LIMITS } from '../common/limits';
import { codeOf, explain, UserError } from '../common/messages/errors';
import { Guard, refuse } from './guard';

export interface HttpServer {
  /** With the token, so it is a secret. */
  address: string;
  close(): void;
}

const HOST = '127.0.0.1';
/** By project key and content hash, never by path. */
const PICTURE = /^\/(thumbnail|preview|original)\/(\w+)\/(\w+)$/;

/** Serves the API, the images and the built page on loopback. Port 0 takes a free one. */
export async function startServer(labelpick: Labelpick, port = 0): Promise<HttpServer> {
  const guard = new Guard();
  const api = new RPCHandler(labelpick.router, {
    plugins: [new BodyLimitPlugin({ maxBodySize: LIMITS.requestBytes })],
  });
  const context = { ...labelpick.context, asksToDownload: true };
  const servePage = sirv(packageFile('out/renderer'), { etag: true, maxAge: 0 });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', `http://${HOST}`);
    if (!guard.admit(request, url, response)) return;
    const [, size, key, hash] = PICTURE.exec(url.pathname) ?? [];
    if (size) return servePicture(await labelpick.picture(key, hash, size as PictureSize), response);
    const { matched } = await api.handle(request, response, { prefix: '/api', context });
    if (!matched) servePage(request, response);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else refuse(response, 500, textOf(explain(error)));
    });
  });
  await once(server.listen(port, HOST), 'listening').catch((error: unknown) => {
    if (codeOf(error) !== 'EADDRINUSE' && codeOf(error) !== 'EACCES') throw error;
    throw new UserError({ text: `Port ${port} is taken or reserved.`, remedy: { leaveOut: 'port' } });
  });
  return {
    address: `http://${HOST}:${(server.address() as AddressInfo).port}/?token=${guard.token}`,
    close: () => server.close().closeAllConnections(),
  };
}

function servePicture(picture: { type: string; bytes: Buffer } | undefined, response: ServerResponse): void {
  if (!picture) return void refuse(response, 404, 'There is no such image.');
  // The address names the content, so it never goes out of date.
  response.writeHead(200, {
    'Content-Type': picture.type,
    'Cache-Control': 'private, max-age=86400, immutable',
  });
  response.end(picture.bytes);
}
