import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import { digest } from '../common/digest';

/** Any port, since an SSH tunnel may listen on another than ours. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const HEADERS = new Map([
  // Mantine writes its theme into style elements.
  [
    'Content-Security-Policy',
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
  ],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
]);

/** Lets in only the page that was opened with this launch's token. */
export class Guard {
  readonly token = randomBytes(24).toString('base64url');

  /** True if the request may go on. Otherwise it has been answered. */
  admit(request: IncomingMessage, url: URL, response: ServerResponse): boolean {
    response.setHeaders(HEADERS);
    const { host = '', origin = `http://${host}`, cookie = '' } = request.headers;
    if (!LOOPBACK_HOST.test(host) || origin !== `http://${host}`)
      return refuse(response, 403, 'labelpick answers only its own page.');

    // Browsers share a host's cookies among its ports, and two labelpicks may be open.
    const name = `labelpick-${request.socket.localPort}`;
    if (this.isToken(url.searchParams.get('token'))) {
      const pass = stringifySetCookie({
        name,
        value: this.token,
        httpOnly: true,
        sameSite: 'strict',
        path: '/',
      });
      response.writeHead(303, { 'Set-Cookie': pass, Location: '/' }).end();
      return false;
    }
    return (
      this.isToken(parseCookie(cookie)[name]) ||
      refuse(response, 401, 'Open the whole address that labelpick printed when it started.')
    );
  }

  private isToken(candidate: string | null | undefined): boolean {
    return timingSafeEqual(Buffer.from(digest(candidate ?? '')), Buffer.from(digest(this.token)));
  }
}

export function refuse(response: ServerResponse, status: number, message: string): false {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(message);
  return false;
}
